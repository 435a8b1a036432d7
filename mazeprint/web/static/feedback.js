// Saying what is under way, what was done, and what went wrong.

function sentence(text) {
  return text[0].toUpperCase() + text.slice(1) + (/[.?…]$/.test(text) ? "" : ".");
}

export function say(status, notes, isError = false) {
  status.textContent = notes.map(sentence).join(" ");
  status.classList.toggle("error", isError);
}

export function clearErrors(form) {
  form.querySelector(".field .error")?.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/** Beside the field that caused it, where the form has one. Returns that field's control. */
export function showError(form, status, error) {
  clearErrors(form);
  const control = [...form.elements].find(({ name }) => name && name === error.field);
  const field = control?.closest(".field");
  if (!field) {
    say(status, [error.message], true);
    return null;
  }
  const note = Object.assign(document.createElement("span"), {
    id: `${form.getAttribute("id")}-error`,
    className: "error",
    role: "alert",
    textContent: sentence(error.message),
  });
  field.append(note);
  field.hidden = false;
  field.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", note.id);
  say(status, ["change the marked field to go on"], true);
  return control;
}
