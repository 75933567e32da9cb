// Inside Airflow's frame, follow its light or dark mode. This runs before the first paint, so nothing flashes.
if (window.parent !== window) {
  document.documentElement.classList.add("framed");
  const outer = window.parent.document.documentElement;
  const follow = () => (document.documentElement.dataset.theme = outer.classList.contains("dark") ? "dark" : "light");
  new MutationObserver(follow).observe(outer, { attributeFilter: ["class"] });
  follow();
}
