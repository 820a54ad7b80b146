// The offline page stands in at the address that was asked for, so reloading leads back to the game.
const KNOCK_EVERY = 3000;
const { address } = document.documentElement.dataset;

if (location.pathname !== address) {
  addEventListener("online", () => location.reload());
  // No event says that the server is back.
  const knock = () => fetch(address, { method: "HEAD" }).then(({ ok }) => ok && location.reload(), () => {});
  setInterval(knock, KNOCK_EVERY);
  document.getElementById("again").addEventListener("click", (event) => {
    event.preventDefault();
    location.reload();
  });
}
