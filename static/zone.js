// Fills in the browser's time zone wherever none has been chosen.
for (const field of document.querySelectorAll("[name=zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (field.value || !zone) continue;
  if (field.options && ![...field.options].some((option) => option.value === zone)) field.add(new Option(zone, zone));
  field.value = zone;
}
