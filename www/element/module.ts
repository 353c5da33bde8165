import { Module } from "../bridge/module.ts";
import init from "../generated/figures/core.js";

export const figures = new Module(init);
