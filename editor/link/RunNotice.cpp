#include "editor/link/RunNotice.h"

#include "editor/document/Document.h"
#include "editor/play/Playback.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include <utility>

namespace garrison {

namespace {

struct Notice {
    QString text;
    std::optional<int> partsAt;
    bool offersReplay = false;

    bool operator==(const Notice&) const = default;
};

Notice noticeOf(const Playback& playback)
{
    const Timeline* run = playback.run();
    if (!run || !run->scenario().recording || !run->scenario().steps.empty())
        return {};
    Notice notice{toQString(run->script().mismatch()), run->partsAt()};
    if (notice.partsAt) {
        notice.text = QString("This replay parts from the game in frame %1. ").arg(*notice.partsAt)
            + (notice.text.isEmpty() ? "The layout is the same, so the game's library may be another build."
                                     : notice.text);
    } else if (!notice.text.isEmpty()) {
        notice.text = "This replay is as the game was, so far. " + notice.text;
    } else if (run->sharedWorld() != playback.document.world()) {
        notice.offersReplay = !playback.playlist().isLive();
        notice.text = notice.offersReplay ? "This run is shown in the layout that the game had."
                                          : "The game does not have your edits yet.";
    }
    return notice;
}

} // namespace

void addRunNotice(Playback& playback)
{
    const auto shown = std::make_shared<Notice>();
    QObject::connect(&playback, &Playback::changed, &playback, [&playback, shown] {
        const Notice notice = noticeOf(playback);
        if (std::exchange(*shown, notice) == notice)
            return;
        Banners& banners = playback.workbench.banners();
        if (notice.text.isEmpty())
            return banners.dismiss("run");
        std::vector<Banners::Choice> choices;
        if (notice.partsAt) {
            choices.push_back({"Go there", [&playback, frame = *notice.partsAt] {
                                   playback.pause();
                                   playback.seek(frame);
                               }});
        }
        if (notice.offersReplay)
            choices.push_back({"Replay with my edits", [&playback] { playback.replayWithEdits(); }});
        banners.post("run", notice.partsAt ? theme::kWarning : theme::kAccent, notice.text, choices);
    });
}

} // namespace garrison
