L("esm body"); export const a=1
