#include "core/runtime/run/Opening.h"

#include "core/base/Hash.h"
#include "core/layout/json/JsonText.h"
#include "core/layout/json/LayoutJson.h"
#include "core/runtime/run/Bits.h"

#include <limits>

namespace garrison {

std::string Opening::write() const
{
    std::string body;
    BitWriter out(body);
    out.text(signature.release);
    out.text(signature.variant);
    for (const int number : {seed, firstFrame, static_cast<int>(signature.parts.size())})
        out.count(static_cast<std::uint64_t>(number));
    for (const Signature::Part& part : signature.parts) {
        out.text(part.sort);
        out.text(part.id);
        out.text(part.name);
        out.bits(part.hash, 32);
    }
    out.text(save);
    out.text(progress);
    out.word(Hash().add(body).value());
    return body;
}

Result<Opening> Opening::read(std::string_view body)
{
    const std::size_t size = body.size() - std::min(body.size(), sizeof(std::uint64_t));
    Opening opening;
    BitReader in(body);
    opening.signature.release = validUtf8(in.text());
    opening.signature.variant = validUtf8(in.text());
    opening.seed = in.countUpTo(std::numeric_limits<int>::max());
    opening.firstFrame = in.countUpTo(kLastFrame);
    for (int left = in.countUpTo(2 * static_cast<int>(kMostEntities)); left > 0 && in.isSound(); --left) {
        opening.signature.parts.push_back({validUtf8(in.text()), std::string(in.text()), validUtf8(in.text()),
                                           static_cast<std::uint32_t>(in.bits(32))});
    }
    opening.save = in.text();
    opening.progress = in.text();
    if (in.word() != Hash().add(body.substr(0, size)).value() || !in.isSound())
        return fail("is damaged where a section begins");
    return opening;
}

} // namespace garrison
