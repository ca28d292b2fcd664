//! Runs wasm-bindgen. Its version must be that of the library in the module, and here `Cargo.lock` sees to that.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    Ok(Bindgen::new().input_path(module).web(true)?.typescript(true).remove_name_section(true).generate(folder)?)
}
