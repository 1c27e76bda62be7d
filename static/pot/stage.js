// Keeps the slider, the typed bet and the two forecast pots in step. The server still checks every bet.
function showBet(betting, typed) {
  const pot = Number(betting.dataset.pot);
  const bet = Number(typed.normalize("NFKC"));
  const legal = Number.isInteger(bet) && bet >= 1 && bet <= pot;
  if (legal) betting.querySelector("[type=range]").value = bet;
  forecast(betting.querySelector("[data-tails]"), legal ? pot - bet || betting.dataset.bust : "?");
  forecast(betting.querySelector("[data-heads]"), !legal ? "?" : pot + bet < betting.dataset.target ? pot + bet : betting.dataset.win);
  markHandedPots(legal ? [pot - bet, pot + bet] : []);
}

// A screen reader speaks an output whenever it is written.
function forecast(output, pot) {
  if (output.value !== String(pot)) output.value = pot;
}

// In the rivals' plan, which lists the pots from 1 up.
function markHandedPots(pots) {
  document.querySelectorAll(".plans dl > div").forEach((cell, index) => {
    cell.classList.toggle("handed", pots.includes(index + 1));
  });
}

function setBet(betting, bet) {
  betting.querySelector("[name=action]").value = bet;
  showBet(betting, bet);
}

document.addEventListener("input", ({ target }) => {
  const betting = target.closest(".betting");
  if (betting) (target.type === "range" ? setBet : showBet)(betting, target.value);
});

document.addEventListener("click", (event) => {
  const quick = event.target.closest(".betting [name=draft]");
  if (!quick) return;
  event.preventDefault();
  setBet(quick.closest(".betting"), quick.value);
});

// The plan outlives a move, and its marks must not.
document.addEventListener("htmx:afterSettle", () => {
  const betting = document.querySelector(".betting");
  if (betting) showBet(betting, betting.querySelector("[name=action]").value);
  else markHandedPots([]);
});
