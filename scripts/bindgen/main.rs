//! `bindgen FILE.wasm DIR` writes `engine.js` and `engine_bg.wasm`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: bindgen FILE.wasm DIR");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").remove_name_section(true).web(true)?;
    bindgen.generate(folder)
}
