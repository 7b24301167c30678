/* Lets garrison.wasm load with no imports. The C++ runtime would print before it aborts, which needs WASI. */

_Noreturn void abort_message(const char* format, ...)
{
    (void)format;
    __builtin_trap();
}

_Noreturn void verbose_abort(const char* format, ...) __asm__("_ZNSt3__122__libcpp_verbose_abortEPKcz");
_Noreturn void verbose_abort(const char* format, ...)
{
    (void)format;
    __builtin_trap();
}
