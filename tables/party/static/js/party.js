// Finish at is a time on the host's own clock, so its forms are sent with this browser's time zone.

function offset() {
  const ahead = -new Date().getTimezoneOffset();
  const digits = 100 * Math.floor(Math.abs(ahead) / 60) + (Math.abs(ahead) % 60);
  return `${ahead < 0 ? "-" : "+"}${`${digits}`.padStart(4, "0")}`;
}

document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches("[data-zoned]")) return;
  formData.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
  formData.set("offset", offset());
});
