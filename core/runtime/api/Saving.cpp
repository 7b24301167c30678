// A save carries its recording, so that a bug seen after loading one can still be replayed from frame 0.

#include "core/ai/Saves.h"
#include "core/base/Bytes.h"
#include "core/layout/json/JsonText.h"
#include "core/runtime/api/GamePrivate.h"
#include "core/runtime/file/Envelope.h"

#include <nlohmann/json.hpp>

namespace garrison::ai {

constexpr Envelope kSavedGame{"GRSNSAV\n", 1, "saved game"};

bool Game::startRecording()
{
    if (!m->isFree())
        return false;
    if (!m->recorded && frame() >= 0)
        return m->succeeded(fail("a recording must start before frame 0"));
    if (!m->recorded)
        m->recorded.emplace();
    return true;
}

bool Game::isRecording() const
{
    return m->recorded.has_value();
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
    if (!m->isFree())
        return {};
    Packer packer;
    packer(m->fingerprint, m->seed, m->scenarioName, saveOf(m->session.state(), m->fingerprint), recording());
    const std::string text = kSavedGame.wrap(packer.bytes);
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

bool Game::restore(const void* bytes, std::size_t size)
{
    if (!m->isFree())
        return false;
    const auto refuse = [&](const Error& error) { return m->succeeded(failIn("the save", error)); };
    const auto body = kSavedGame.open({static_cast<const char*>(bytes), size});
    if (!body)
        return refuse(body.error());

    std::uint64_t fingerprint = 0;
    int seed = 0;
    std::string scenarioName;
    std::vector<std::byte> stateBytes;
    std::string recordingJson;
    Unpacker unpacker(*body);
    unpacker(fingerprint, seed, scenarioName, stateBytes, recordingJson);
    if (!unpacker.isComplete() || fingerprint != m->fingerprint)
        return refuse({"is of another layout, or of another export of this one"});
    auto recorded = recordingJson.empty() ? Scenario() : parseJson(recordingJson).and_then(scenarioFromJson);
    if (!recorded)
        return refuse(recorded.error());

    if (const Result<> restored = m->session.restore(stateBytes, m->fingerprint); !restored)
        return refuse(restored.error());

    const Scenario* scenario = findNamed(m->session.sharedWorld()->definitions.scenarios, scenarioName);
    m->session.script(scenarioName.empty() ? nullptr : scenario);
    m->seed = seed;
    m->scenarioName = scenarioName;
    if (!recordingJson.empty() || (m->recorded && frame() < 0)) {
        m->recorded = std::move(recorded->steps);
    } else if (m->recorded) {
        m->recorded.reset();
        m->error = "the recording has stopped: the save holds none, and one must start before frame 0";
    }
    return true;
}

} // namespace garrison::ai
