import { Module } from "../bridge/module.ts";
import init from "../generated/library/core.js";

export const library = new Module(init);
