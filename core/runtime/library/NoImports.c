/* Lets garrison.wasm load with no imports. The C and C++ runtimes name these calls of WASI: the first three to print
 * before they abort, and the last to seed their stack guard, which then has a fixed value. */

#include <wasi/api.h>

#pragma clang diagnostic ignored "-Wunused-parameter"

int32_t __imported_wasi_snapshot_preview1_fd_close(int32_t file)
{
    return __WASI_ERRNO_NOTSUP;
}

int32_t __imported_wasi_snapshot_preview1_fd_seek(int32_t file, int64_t offset, int32_t whence, int32_t result)
{
    return __WASI_ERRNO_NOTSUP;
}

int32_t __imported_wasi_snapshot_preview1_fd_write(int32_t file, int32_t parts, int32_t count, int32_t result)
{
    return __WASI_ERRNO_NOTSUP;
}

int32_t __imported_wasi_snapshot_preview1_random_get(int32_t buffer, int32_t size)
{
    return __WASI_ERRNO_NOTSUP;
}
