import { refresh } from "../lib/addresses.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { forgetToken, keepToken, storedToken } from "../lib/token.js";
import { checkbox, form, input, submit } from "../parts/forms.js";
import { notice } from "../parts/layout.js";

/** It stands in for any page, so the user goes on to the one they asked for. */
export function signInPage() {
  const wasRevoked = storedToken() !== null;
  forgetToken();
  return h(
    "div",
    { class: "panel narrow" },
    h("h1", {}, "Sign in"),
    wasRevoked && notice("warning", "Your token is no longer known."),
    h("p", { class: "quiet" }, "Use the token that this service’s administrator gave you."),
    form(
      signIn,
      input("Token", "token", {
        type: "password",
        required: true,
        "data-focus": true,
        autocomplete: "current-password",
      }),
      checkbox("Stay signed in on this computer", "remember"),
      submit("Sign in"),
    ),
  );
}

/** @param {import("../parts/forms.js").Values} values */
async function signIn({ token, remember }) {
  // Encoded, since a header cannot hold every character that might be pasted.
  const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
  const { user } = await ask("GET /v1/session", { headers });
  if (!user) throw new Error("this token is not known, or has been revoked");
  keepToken(token, Boolean(remember));
  refresh();
}
