// A browser may deny a file its storage. The page then works, and only forgets.

export function recall(storage, key) {
  try {
    return window[storage].getItem(`evbench ${key}`) ?? '';
  } catch {
    return '';
  }
}

export function remember(storage, key, value) {
  try {
    window[storage].setItem(`evbench ${key}`, value);
  } catch {
    // There is nowhere else to keep it.
  }
}
