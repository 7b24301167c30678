import { defineConfig } from "vite";

export default defineConfig({
  // The game runs from any folder of any server.
  base: "./",
  // A file that is missing gets a 404, and not the page.
  appType: "mpa",
  build: { chunkSizeWarningLimit: 1000 },
});
