#include "core/runtime/file/Envelope.h"

#include "core/base/Bytes.h"
#include "core/base/Hash.h"

#include <bit>

namespace garrison {

static_assert(std::endian::native == std::endian::little, "Files hold numbers as they are in memory.");

std::string Envelope::wrap(std::string_view body) const
{
    Packer header{std::string(magic)};
    header(version, std::uint64_t(body.size()), Hash().add(body).value());
    return header.bytes.append(body);
}

Result<std::string_view> Envelope::open(std::string_view bytes) const
{
    if (!bytes.starts_with(magic))
        return fail("is not a Garrison {}", what);

    std::uint32_t writtenVersion = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
    Unpacker header(bytes.substr(0, kHeaderSize).substr(magic.size()));
    header(writtenVersion, size, checksum);
    if (writtenVersion > version)
        return fail("is version {} of the {}, from a newer Garrison. This one reads up to version {}.", writtenVersion,
                    what, version);
    if (!header.isComplete() || writtenVersion == 0)
        return fail("is damaged: its header is incomplete");

    const std::string_view body = bytes.substr(kHeaderSize);
    if (body.size() != size)
        return fail("is damaged: it holds {} bytes, and should hold {}", body.size(), size);
    if (Hash().add(body).value() != checksum)
        return fail("is damaged: its checksum does not match");
    return body;
}

std::uint32_t Envelope::versionOf(std::string_view bytes) const
{
    std::uint32_t written = 0;
    if (bytes.starts_with(magic))
        Unpacker(bytes.substr(magic.size()))(written);
    return written;
}

} // namespace garrison
