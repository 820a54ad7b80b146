// Going to a setting's field selects what is in it, so that typing replaces that.
const isSetting = (field) => field.matches("[data-eager] input");
let arriving = false;

document.addEventListener("focusin", ({ target }) => isSetting(target) && target.select());

// WebKit drops that selection when the click ends. A second click still places the caret.
document.addEventListener("pointerdown", ({ target }) => {
  arriving = target !== document.activeElement;
});
document.addEventListener("mouseup", (event) => {
  if (!(arriving && isSetting(event.target))) return;
  event.preventDefault();
  event.target.select();
});

// The field may have been tapped before this script came.
const field = document.activeElement;
if (isSetting(field) && field.value === field.defaultValue) field.select();
