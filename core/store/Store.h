#pragma once

#include "core/layout/Layout.h"

namespace garrison {

enum class LayoutFormat { Sqlite, Json };

/// By the extension, .garrison or .json in any letter case.
std::optional<LayoutFormat> layoutFormatOf(std::string_view path);
/// By the content.
LayoutFormat layoutFormatOfBytes(std::string_view bytes);

/// Reads a layout of either format and the files that it includes, and never writes. A missing mesh or include is
/// no error: see IncludedFile::error. Errors name the file.
Result<Layout> loadLayout(std::string_view path);
/// All or nothing, in the format of the extension. Included files are not written.
Result<> saveLayout(const Layout& layout, std::string_view path);

/// The JSON that a file of either format holds, not yet checked as a layout.
Result<Json> decodeDocument(std::string_view bytes);
/// Takes paths as relative to `folder`, and does not read the included files.
Result<Layout> decodeLayout(std::string_view bytes, std::string_view folder);
/// The bytes of a file in `folder`. The same layout always gives the same ones.
Result<std::string> encodeLayout(const Layout& layout, LayoutFormat format, std::string_view folder);

} // namespace garrison
