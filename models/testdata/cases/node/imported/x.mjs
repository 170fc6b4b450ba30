L("thr"); throw new Error("x")
