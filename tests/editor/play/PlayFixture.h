#pragma once

#include "editor/play/Playback.h"
#include "editor/play/panels/Table.h"
#include "tests/editor/support/EditorFixture.h"

#include <QApplication>
#include <QComboBox>
#include <QStatusBar>

namespace garrison::test {

/// The yard, from (100, 200) to (140, 240), with a fight on its open side and a scenario called "fight".
class PlayFixture : public EditorFixture {
public:
    void openFight(const QByteArray& moreEntities = {})
    {
        openYard(R"({"kind": "player", "name": "hero", "position": [110, 0, 230], "yaw": 90, "health": 5000},
            {"kind": "placer", "name": "guard", "enemy": "knight", "position": [124, 0, 230], "yaw": 270},
            {"kind": "placer", "name": "reserve", "enemy": "raider", "position": [135, 0, 205], "trigger": "external_call"},
            {"kind": "death_actor", "name": "<b>watcher", "position": [135, 0, 210], "watch": ["guard"], "targets": ["reserve", "gate"]},
            {"kind": "door", "name": "gate", "position": [130, 0, 215]},
            {"kind": "destructible", "name": "wall", "position": [105, 0, 205], "size": [4, 2, 0.5], "standing": false},)"
                     + moreEntities,
                 R"("settings": {"live_budget": 1}, "scenarios": {"fight": {"frames": 420, "steps": [
                     {"frame": 200, "do": "damage", "who": "guard", "by": "hero", "amount": 70},
                     {"frame": 300, "do": "kill", "who": "guard", "by": "hero"}]}})");
        Camera camera{.target = document().toLevel({120, 0, 225}), .distance = 32, .yaw = 0, .pitch = -60};
        viewport().setCamera(camera);
    }

    Playback& playback() { return *window().findChild<Playback*>(); }
    int frame() { return playback().frame(); }
    const Body* body(const std::string& name)
    {
        return playback().run()->state().bodyOf(playback().run()->world().find(name));
    }
    Position positionOf(const std::string& name) { return document().toWorld(body(name)->position); }
    std::string hash() { return playback().run()->state().hash(); }
    QString message() { return window().statusBar()->currentMessage(); }
    QComboBox& scenarios() { return *find<QComboBox>("scenario"); }

    void goTo(int frame, const std::string& selected = {})
    {
        playback().pause();
        playback().seek(frame);
        document().selectNames({selected});
        settle();
    }

    /// Null if the viewport shows no live model of that name.
    const ModelInstance* model(const std::string& name)
    {
        const std::vector<ModelInstance>& models = viewport().layer("play cast")->models;
        const auto found = std::ranges::find(models, name, &ModelInstance::name);
        return found == models.end() ? nullptr : &*found;
    }

    const DrawList& overlays() { return viewport().layer("play overlays")->drawing; }

    Table& table(const QString& title)
    {
        QWidget& content = panel(title);
        settle();
        return *static_cast<Table*>(find<QTreeView>({}, &content));
    }

    /// A row a line, with "|" between its cells.
    QStringList rowsOf(const QString& title)
    {
        const Table& shown = table(title);
        QStringList rows;
        for (int row = 0; row < shown.model()->rowCount(); ++row)
            rows << shown.rowAt(row).cells.join('|');
        return rows;
    }

    void clickRow(const QString& title, int row)
    {
        Table& shown = table(title);
        const QModelIndex index = shown.model()->index(row, 0);
        shown.scrollTo(index);
        QTest::mouseClick(shown.viewport(), Qt::LeftButton, {}, shown.visualRect(index).center());
        settle();
    }
};

} // namespace garrison::test
