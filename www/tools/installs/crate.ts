/** The crate: it can be packaged, and another can depend on it. */

import { strictEqual } from "node:assert";
import { run } from "../shell.ts";
import { type Project, REPOSITORY } from "./project.ts";

const PROGRAM = `fn main() -> mixscope::Result<()> {
    let model = mixscope::Em::gaussian(2).fit(&[[1.0], [2.0], [3.0], [11.0], [12.0], [13.0]])?;
    let mut means: Vec<i64> = model.means().iter().map(|mean| mean[0].round() as i64).collect();
    means.sort();
    println!("{means:?}");
    Ok(())
}`;

export function crate(project: Project): void {
  run("cargo", ["package", "--locked", "--allow-dirty", "--quiet"]);
  console.log("cargo package succeeds.");
  project.run("cargo", "init", "--name", "user", "--vcs", "none");
  project.run("cargo", "add", "mixscope", "--git", REPOSITORY);
  project.write({ "src/main.rs": PROGRAM });
  strictEqual(project.run("cargo", "run"), "[2, 12]");
  console.log("A crate that depends on ours by git URL fits a model.");
}
