L("cjs body"); exports.a=1
