L("tla"); await 0; L("tla2")
