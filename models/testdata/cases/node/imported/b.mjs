import "fs"; L("b body")
