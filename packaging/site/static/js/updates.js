// Keeping the site for use offline, and moving to a new version. The hand is in the address and in storage.

import { offerUpdate } from "./banner.js";

let isKept = false;

export async function keepForOffline() {
  const keeper = navigator.serviceWorker; // There is none over plain http, except on localhost.
  if (!keeper || isKept) return;
  isKept = true;
  const registration = await keeper.register("offline.js", { updateViaCache: "none" }).catch(() => null);
  if (!registration) return;

  function offer() {
    if (registration.waiting && registration.active) offerUpdate(() => registration.waiting?.postMessage("take over"));
  }
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  const check = () => document.hidden || registration.update().catch(() => {});
  let controller = keeper.controller;
  keeper.addEventListener("controllerchange", () => {
    if (controller) location.reload(); // The old version's files have gone, in every tab.
    controller = keeper.controller;
  });
  registration.addEventListener("updatefound", watch);
  document.addEventListener("visibilitychange", check); // An installed app may stay open for weeks.
  watch();
  offer();
}
