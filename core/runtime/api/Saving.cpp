// A save carries its recording, so that a bug seen after loading one can still be replayed from frame 0.

#include "core/base/Bytes.h"
#include "core/base/Hash.h"
#include "core/layout/json/JsonText.h"
#include "core/runtime/api/GamePrivate.h"
#include "core/runtime/file/Envelope.h"

#include <nlohmann/json.hpp>

namespace garrison::ai {

constexpr Envelope kSavedGame{"GRSNSAV\n", 1, "saved game"};

bool Game::startRecording()
{
    if (!m->recorded && frame() >= 0)
        return m->succeeded(fail("a recording must start before frame 0"));
    if (!m->recorded)
        m->recorded.emplace();
    return true;
}

std::string Game::recording() const
{
    if (!m->recorded)
        return {};
    const Scenario scenario{.seed = m->seed, .frames = frame() + 1, .steps = *m->recorded};
    return Scenario::table().write(scenario).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::vector<std::byte> Game::save() const
{
    Packer packer;
    packer(Hash().add(m->layoutJson).value(), m->seed, m->scenarioName, m->simulation.state().save(m->world()),
           recording());
    const std::string text = kSavedGame.wrap(packer.bytes);
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

bool Game::restore(const void* bytes, std::size_t size)
{
    const auto refuse = [&](const Error& error) { return m->succeeded(failIn("the save", error)); };
    const auto body = kSavedGame.open({static_cast<const char*>(bytes), size});
    if (!body)
        return refuse(body.error());

    std::uint64_t layoutHash = 0;
    int seed = 0;
    std::string scenarioName;
    std::vector<std::byte> stateBytes;
    std::string recordingJson;
    Unpacker unpacker(*body);
    unpacker(layoutHash, seed, scenarioName, stateBytes, recordingJson);
    if (!unpacker.isComplete() || layoutHash != Hash().add(m->layoutJson).value())
        return refuse({"is of another layout, or of another export of this one"});
    auto state = State::restore(m->world(), stateBytes);
    if (!state)
        return refuse(state.error());
    auto recorded = recordingJson.empty() ? Scenario() : parseJson(recordingJson).and_then(scenarioFromJson);
    if (!recorded)
        return refuse(recorded.error());

    if (scenarioName.empty() || !playScenario(scenarioName))
        restart(seed);
    m->simulation.state() = std::move(*state);
    m->recorded = recordingJson.empty() ? std::nullopt : std::optional(std::move(recorded->steps));
    return true;
}

} // namespace garrison::ai
