#include "core/analysis/problems/Problems.h"
#include "core/import/WorldLoader.h"
#include "core/store/Store.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class ProblemsTest : public QObject {
    Q_OBJECT

private slots:
    void theSampleHasNone();
    void ofEntities_data();
    void ofEntities();
    void ofLevels_data();
    void ofLevels();
    void aMisspellingIsMended();
    void aLongChainOfCallsIsFollowed();

private:
    Layout layoutOf(const QString& fields) const;
    std::vector<Problem> problemsOf(const Layout& layout);
    /// Checks the problems, as "entity code", and that those left after every quick fix are `left`.
    void compare(Layout layout, const QString& wanted, const QString& left);

    Scratch m_scratch;
    WorldLoader m_loader;
};

/// A yard with a block on it, and an island beside it.
static std::string yardObj(double scale = 1)
{
    const auto block = [&](Position low, Position high) { return blockObj(low * scale, high * scale); };
    return block({0, -1, 0}, {30, 0, 30}) + block({20, 0, 20}, {28, 6, 28}) + block({40, -1, 0}, {50, 0, 10});
}

/// Single quotes stand for double ones.
Layout ProblemsTest::layoutOf(const QString& fields) const
{
    const QString text = QString("{'format': 'garrison-layout', 'enemy_types': {'grunt': {}}, %1}").arg(fields);
    const auto layout = decodeLayout(QString(text).replace('\'', '"').toStdString(), m_scratch.folder());
    if (!layout)
        qFatal("%s", layout.error().message.c_str());
    return *layout;
}

std::vector<Problem> ProblemsTest::problemsOf(const Layout& layout)
{
    const auto level = m_loader.level(layout.level).value();
    const auto world = m_loader.world(layout, level);
    std::vector<Problem> problems = findProblems(layout, level.get(), world ? world->get() : nullptr);
    if (!world)
        problems.push_back(problemOfBuildError(world.error(), level.get(), layout.settings.nav));
    return problems;
}

void ProblemsTest::compare(Layout layout, const QString& wanted, const QString& left)
{
    for (const QString& expected : {wanted, left}) {
        QStringList found;
        for (const Problem& problem : problemsOf(layout)) {
            found << QString::fromStdString(problem.entity + ' ' + problem.code).trimmed();
            if (problem.fix)
                problem.fix->apply(layout);
        }
        QCOMPARE(found.join(", "), expected);
    }
}

void ProblemsTest::theSampleHasNone()
{
    compare(loadLayout(GARRISON_SOURCE_DIR "/resources/sample/castle.json").value(), "", "");
}

void ProblemsTest::ofEntities_data()
{
    QTest::addColumn<QString>("entities");
    QTest::addColumn<QString>("wanted");
    QTest::addColumn<QString>("left");
    const auto row = [](const char* name, const QString& entities, const char* wanted, const char* left = "") {
        QTest::newRow(name) << entities << QString(wanted) << QString(left);
    };
    const auto placer = [](const char* fields, const char* position = "5, 0, 5") {
        return QString("{'kind': 'placer', 'name': 'e', 'enemy': 'grunt', 'position': [%2], %1},")
            .arg(fields, position);
    };
    const auto patrol = [&](const char* points) {
        return placer("'mode': 'patrol', 'route': 'r'")
            + QString("{'kind': 'route', 'name': 'r', 'points': [%1]},").arg(points);
    };
    row("sound", patrol("[5, 0, 5], [15, 0, 25]"), "");
    row("dangling",
        placer("'reference': 'x', 'on_health': [{'percent': 5, 'targets': ['y', {'to': 'y', 'delay': 1}]}]"),
        "e dangling-reference, e dangling-reference");
    row("dangling but idle", placer("'route': 'x'"), "");
    row("unknown rules", placer("'ai_rules': 'clever'"), "e dangling-reference");
    row("wrong kind", placer("'markup_set': 'e'"), "e wrong-kind", "e wrong-kind");
    row("no route", placer("'mode': 'patrol'"), "e missing-reference");
    row("unknown field", placer("'loot': 3"), "e unknown-field");
    row("nested unknown field", placer("'on_health': [{'percent': 5, 'target': []}]"), "e unknown-field",
        "e unknown-field");
    row("despawn range", placer("'despawn_range': 10"), "e despawn-range");
    row("never called", placer("'trigger': 'external_call'"), "e never-called");
    row("called by the game", placer("'trigger': 'external_call', 'tags': ['called_by_game']"), "");
    row("called",
        placer("'trigger': 'external_call'") + "{'kind': 'death_actor', 'name': 'd', 'watch': ['e'], 'targets': ['e']}",
        "");
    row("need", placer("") + "{'kind': 'death_actor', 'name': 'd', 'watch': ['e'], 'need': 2}", "d need-too-high");
    row("unused volume", "{'kind': 'volume', 'name': 'v'}, {'kind': 'volume', 'name': 'w', 'blocks_nav': true}",
        "v unused-volume");
    row("empty set", "{'kind': 'markup_set', 'name': 's'}", "s empty-markup-set", "s empty-markup-set");
    row("cycle", "{'kind': 'relay', 'name': 'a', 'targets': ['b']}, {'kind': 'relay', 'name': 'b', 'targets': ['a']}",
        "a call-cycle", "a call-cycle");
    row("adrift", placer("", "-8, 0, 5"), "e off-navmesh");
    row("buried", placer("", "24, 0, 24"), "e inside-solid");
    row("on the block", placer("", "24, 6, 24"), "");
    row("flying",
        placer("'markup_set': 's'", "5, 20, 5")
            + "{'kind': 'markup_set', 'name': 's'}, {'kind': 'markup', 'name': 'm', 'set': 's', 'position': [24, 1, "
              "24]}",
        "m inside-solid", "m inside-solid");
    row("route off the ground", patrol("[5, 0, 5], [5, 9, 5]"), "r route-unwalkable");
    row("route to the island", patrol("[5, 0, 5], [45, 0, 5]"), "r route-unwalkable", "r route-unwalkable");
    row("route on the island", patrol("[42, 0, 5], [45, 0, 5]"), "e route-unwalkable", "e route-unwalkable");
    const QString sent = placer("'on_alert': [{'to': 'e', 'do': 'go', 'with': 'm'}]", "5, 0, 5");
    row("sent across the yard", sent + "{'kind': 'marker', 'name': 'm', 'position': [5, 0, 25]}", "");
    row("sent to the island", sent + "{'kind': 'marker', 'name': 'm', 'position': [45, 0, 5]}", "e order-unwalkable",
        "e order-unwalkable");
    row("route over a link",
        patrol("[5, 0, 5], [45, 0, 5]") + "{'kind': 'nav_link', 'name': 'l', 'position': [29, 0, 5], 'to': [41, 0, 5]}",
        "");
    row("route through a door",
        patrol("[5, 0, 5], [5, 0, 25]") + "{'kind': 'door', 'name': 'd', 'position': [15, 0, 15], 'size': [40, 3, 1]}",
        "");
    row("loose link", "{'kind': 'nav_link', 'name': 'l', 'position': [29, 0, 5], 'to': [35, 0, 5]}", "l off-navmesh",
        "l off-navmesh");
}

void ProblemsTest::ofEntities()
{
    QFETCH(QString, entities);
    QFETCH(QString, wanted);
    QFETCH(QString, left);
    m_scratch.put("yard.obj", yardObj());
    compare(layoutOf(QString("'level': {'mesh': 'yard.obj'}, 'entities': [%1]").arg(entities.replace(", }", "}"))),
            wanted, left);
}

void ProblemsTest::ofLevels_data()
{
    QTest::addColumn<QString>("mesh");
    QTest::addColumn<QString>("wanted");
    QTest::addColumn<QString>("left");
    const auto row = [](const char* name, const std::string& mesh, const char* wanted, const char* left = "") {
        QTest::newRow(name) << QString::fromStdString(mesh) << QString(wanted) << QString(left);
    };
    row("tiny", yardObj(0.01), "navmesh-empty, level-size", "navmesh-empty, level-size");
    row("on its side", blockObj({0, 0, -1}, {30, 30, 0}), "navmesh-empty, level-up-axis");
    row("face down", "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nf 1 2 3 4\n", "navmesh-empty, floors-face-down");
    row("a room seen from inside", blockObj({20, 4, 20}, {0, 0, 0}), "");
    row("a deep foundation", blockObj({0, -9, 0}, {20, 0, 20}) + blockObj({0, -1, 0}, {18, 5, 18}), "");
    row("a stray block", yardObj() + blockObj({0, -3000, 0}, {1, -2999, 1}), "bake-bounds");
}

void ProblemsTest::ofLevels()
{
    QFETCH(QString, mesh);
    QFETCH(QString, wanted);
    QFETCH(QString, left);
    m_scratch.put("level.obj", mesh.toStdString());
    m_loader.forget();
    compare(layoutOf("'level': {'mesh': 'level.obj'}"), wanted, left);
}

void ProblemsTest::aMisspellingIsMended()
{
    Layout layout = layoutOf("'entities': [{'kind': 'placer', 'name': 'e', 'enemy': 'grnut', 'spawn_rang': 5}]");
    for (const Problem& problem : findProblems(layout, nullptr, nullptr))
        problem.fix.value_or(QuickFix()).apply(layout);
    QCOMPARE(layout.entities[0].as<Placer>()->enemy, "grunt");
    QCOMPARE(layout.entities[0].as<Placer>()->spawnRange, 5.0);
    QVERIFY(layout.entities[0].unknown.isEmpty());
}

void ProblemsTest::aLongChainOfCallsIsFollowed()
{
    constexpr int kLength = 5000;
    Layout layout;
    for (int i = 0; i < kLength; ++i) {
        layout.entities.push_back(Entity::make(Kind::Relay, std::to_string(i)));
        layout.entities.back().as<Relay>()->targets.push_back({.to = std::to_string((i + 1) % kLength)});
    }
    const std::vector<Problem> problems = findProblems(layout, nullptr, nullptr);
    QCOMPARE(problems.size(), 1U);
    VERIFY_CONTAINS(problems[0].message, "0 → 1 → 2");
}

GARRISON_SUITE(ProblemsTest);

} // namespace garrison::test

#include "ProblemsTest.moc"
