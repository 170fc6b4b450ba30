import "./e.mjs"; L("dep body")
