import { defineConfig } from "vite";

export default defineConfig({
  // The page works from any folder of a server.
  base: "./",
  build: { outDir: "../../target/site" },
  worker: { format: "es" },
});
