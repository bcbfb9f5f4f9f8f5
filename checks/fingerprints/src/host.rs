//! Printing, for which bare WebAssembly needs its host.

#[cfg(not(target_family = "wasm"))]
pub(crate) fn print(text: &str) {
    print!("{text}");
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn show_panics() {}

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "run.mjs only reads the bytes that it is pointed to")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    #[link_name = "print"]
    safe fn write(stream: i32, start: *const u8, length: usize);
}

#[cfg(target_family = "wasm")]
pub(crate) fn print(text: &str) {
    write(1, text.as_ptr(), text.len());
}

#[cfg(target_family = "wasm")]
pub(crate) fn show_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let text = format!("{panic}\n");
        write(2, text.as_ptr(), text.len());
    }));
}
