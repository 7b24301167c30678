#include "editor/document/LayerStates.h"
#include "editor/document/Operations.h"
#include "tests/editor/support/EditorFixture.h"
#include "tests/support/RandomLayout.h"

#include <algorithm>
#include <array>

namespace garrison::test {

class UndoTest : public QObject {
    Q_OBJECT

    static void edit(Document& document, RandomLayouts& random)
    {
        const auto any = [&] { return static_cast<int>(random.below(document.layout().entities.size())); };
        const std::string name = fmt::format("e{}", random.below(20));
        if (document.count() < 2) {
            addGroup(document, "Add", {{random.entity(name)}, {}});
            return;
        }
        document.select({any(), any()});
        switch (random.below(9)) {
        case 0:
            return addGroup(document, "Duplicate", copySelection(document));
        case 1:
            return static_cast<void>(deleteSelection(document));
        case 2:
            return moveSelection(document, "Move", {{0.1, 0.2, 0.3}, 33, {5, 0, 5}});
        case 3:
            return static_cast<void>(renameEntity(document, any(), name));
        case 4:
            return static_cast<void>(linkEntities(document, any(), any()));
        case 5:
            return document.editEntities("Set", document.selection(),
                                         [&](Entity& entity) { entity.fields = random.entity(name).fields; });
        case 6:
            return document.edit("Reorder", [&](Layout& layout) {
                std::ranges::rotate(layout.entities, layout.entities.begin() + any());
            });
        case 7:
            return document.edit("Define", [&](Layout& layout) {
                const Layout other = random.layout(0);
                layout.definitions = other.definitions;
                layout.settings = other.settings;
            });
        default:
            return addGroup(document, "Add",
                            {{random.entity(name), random.entity(name)}, random.layout(0).definitions});
        }
    }

    static void editOrGesture(Document& document, LayerStates& layers, RandomLayouts& random)
    {
        const std::size_t choice = random.below(10);
        if (choice == 0)
            return layers.isolate("");
        if (choice == 1)
            return layers.rename("", "007");
        if (choice > 4)
            return edit(document, random);
        document.beginGesture("Gesture");
        for (int i = 0; i < 3; ++i)
            edit(document, random);
        choice == 2 ? document.cancelGesture() : document.endGesture();
    }

    /// Whether what the document derives from its layout is what it would derive afresh.
    static bool isConsistent(const Document& document)
    {
        Document fresh;
        fresh.open(document.whole());
        fresh.showVariant(document.variant());
        const auto parts = [](const EntityLink& link) { return std::tuple(link.from, link.to, link.field); };
        return std::ranges::equal(document.links(), fresh.links(), {}, parts, parts)
            && document.layout() == fresh.layout() && document.definitions() == fresh.definitions()
            && std::ranges::all_of(document.layout().entities,
                                   [&](const Entity& entity) { return document.find(entity.name) == &entity; })
            && std::ranges::all_of(document.selection(),
                                   [&](int index) { return index < document.count() && document.isSelected(index); });
    }

private slots:
    void anySequenceOfEditsUndoesAndRedoesExactly()
    {
        for (unsigned seed = 1; seed <= 25; ++seed) {
            RandomLayouts random(seed);
            Document document;
            LayerStates layers(document);
            Layout layout = random.layout(12);
            for (Entity& entity : layout.entities)
                entity.onlyIn.clear();
            if (seed % 2 == 0)
                layout.variants = {{"easy", {}}, {"hard", {}}};
            document.open(layout);
            std::vector<Layout> steps{layout};
            QUndoStack& history = document.history();
            for (int turn = 0; turn < 40; ++turn) {
                const int before = history.index();
                document.showVariant(std::array{"", "easy", "hard"}[random.below(3)]);
                if (random.below(5) == 0) {
                    history.setIndex(static_cast<int>(random.below(steps.size())));
                } else {
                    editOrGesture(document, layers, random);
                    QVERIFY2(history.index() <= before + 1, "One gesture is one step.");
                    if (history.index() > before) {
                        steps.resize(static_cast<std::size_t>(before) + 1);
                        steps.push_back(document.whole());
                    }
                }
                QVERIFY2(document.whole() == steps[static_cast<std::size_t>(history.index())] && isConsistent(document),
                         qPrintable(QString("seed %1, turn %2").arg(seed).arg(turn)));
            }
            QVERIFY(steps.size() > 1);
            history.setIndex(0);
            for (const Layout& step : steps) {
                QVERIFY2(document.whole() == step, qPrintable(QString("seed %1").arg(seed)));
                history.redo();
            }
        }
    }

    void anySequenceOfClicksAndKeysUndoesExactly()
    {
        static constexpr Qt::Key kKeys[] = {Qt::Key_W,   Qt::Key_E,      Qt::Key_R,      Qt::Key_L,     Qt::Key_P,
                                            Qt::Key_B,   Qt::Key_G,      Qt::Key_Z,      Qt::Key_Left,  Qt::Key_PageUp,
                                            Qt::Key_End, Qt::Key_Delete, Qt::Key_Escape, Qt::Key_Return};
        static constexpr Qt::Key kChords[] = {Qt::Key_D, Qt::Key_C, Qt::Key_X, Qt::Key_V,
                                              Qt::Key_Z, Qt::Key_Y, Qt::Key_1};
        static constexpr const char* kItems[] = {"knight", "Volume", "Door", "Route", "Nav link", "Ambush", "Patrol"};
        EditorFixture editor;
        editor.openYard();
        editor.lookFromAbove();
        const Layout start = editor.document().layout();
        RandomLayouts random(7);
        const auto spot = [&] {
            const Document& document = editor.document();
            if (document.count() > 0 && random.below(2) == 0)
                return document.layout().entities[random.below(document.layout().entities.size())].position;
            return Position(101 + random.below(38), 0, 201 + random.below(38));
        };
        for (int turn = 0; turn < 150; ++turn) {
            const Position from = spot();
            switch (random.below(7)) {
            case 0:
                editor.take(kItems[random.below(std::size(kItems))]);
                [[fallthrough]];
            case 1:
                editor.click(from);
                break;
            case 2:
                editor.press(Qt::Key_W);
                [[fallthrough]];
            case 3:
                editor.drag(from, spot());
                break;
            case 4:
                editor.press(kChords[random.below(std::size(kChords))], Qt::ControlModifier);
                break;
            default:
                editor.press(kKeys[random.below(std::size(kKeys))]);
            }
        }
        QUndoStack& history = editor.document().history();
        const Layout end = editor.document().layout();
        const int steps = history.index();
        QVERIFY(steps > 20);
        history.setIndex(0);
        QVERIFY(editor.document().layout() == start);
        history.setIndex(steps);
        QVERIFY(editor.document().layout() == end);
    }
};

GARRISON_SUITE(UndoTest);

} // namespace garrison::test

#include "UndoTest.moc"
