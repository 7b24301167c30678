#include "core/runtime/run/RunWriter.h"

#include "core/ai/Saves.h"
#include "core/base/Hash.h"

namespace garrison {

Opening openingAt(const Simulation& simulation, const Signature& signature)
{
    const State& state = simulation.state();
    Opening opening{signature, static_cast<int>(state.seed), state.frame + 1};
    if (state.frame >= 0) {
        const std::vector<std::byte> save = saveOf(state, fingerprintOf(*simulation.sharedWorld()));
        opening.save.assign(reinterpret_cast<const char*>(save.data()), save.size());
        opening.progress = progressOf(simulation.world(), state);
    }
    return opening;
}

void RunWriter::put(RunRecord sort)
{
    putRecord(bytes, static_cast<int>(sort), m_body);
    m_body.clear();
}

void RunWriter::begin(const Opening& opening)
{
    putRecord(bytes, static_cast<int>(RunRecord::Section), opening.write());
    m_likeness = {};
    m_sinceKey = 0;
}

void RunWriter::add(const Simulation& simulation, const Inputs& inputs)
{
    const bool isKey = m_sinceKey++ == 0;
    if (isKey) {
        m_encoder.forget();
        m_checksum = 0;
    }
    BitWriter out(m_body);
    out.bits(glimpseOf(m_likeness.of(simulation.world(), simulation.state())), 8);
    m_encoder.write(out, simulation.world(), inputs);
    out.finish();
    m_checksum = Hash().addValue(m_checksum).add(m_body).value();
    put(isKey ? RunRecord::KeyFrame : RunRecord::Frame);
    if ((simulation.state().frame + 1) % kStride == 0)
        check(simulation.state());
}

void RunWriter::check(const State& state)
{
    if (std::exchange(m_sinceKey, 0) == 0)
        return;
    BitWriter out(m_body);
    out.word(state.hashValue());
    out.word(Hash().addValue(m_checksum).add(m_body).value());
    put(RunRecord::Check);
}

void RunWriter::rewind(int frame)
{
    BitWriter out(m_body);
    out.count(static_cast<std::uint64_t>(std::int64_t{frame} + 1));
    out.finish();
    put(RunRecord::Rewind);
    m_sinceKey = 0;
}

} // namespace garrison
