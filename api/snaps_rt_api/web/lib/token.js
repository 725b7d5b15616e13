/** The user's token. It lasts as long as the tab, unless they ask to be remembered. */

const KEY = "snaps-rt token";

export function storedToken() {
  return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
}

/** @param {string} token @param {boolean} remember */
export function keepToken(token, remember) {
  (remember ? localStorage : sessionStorage).setItem(KEY, token);
}

export function forgetToken() {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
}
