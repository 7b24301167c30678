#include "core/store/merge/Merge.h"
#include "core/layout/json/LayoutJson.h"
#include "core/store/Store.h"
#include "core/store/merge/Diff.h"
#include "tests/support/RandomLayout.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <fmt/ranges.h>

namespace garrison::test {

class MergeTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void aRenameIsOneChange();
    void differentFieldsOfOneEntityMerge();
    void oneFieldChangedTwiceIsAConflict();
    void referencesFollowARenameOnTheOtherSide();
    void namesakesAreBothKept();
    void bothMayAddToAListOfTargets();
    void abilitiesMovesAndTheirCallsGoByName();
    void anOrderFollowsARenameOnTheOtherSide();
    void anEditOutlivesADeletion();
    void soDoesANewReference();
    void evenBesideNamesakes();
    void keysInAnotherOrderAreNoEdit();
    void aFieldPutBackToItsDefaultIsAnEdit();
    void theResultKeepsToTheLimitOnEntities();
    void additionsKeepTheirPlaces();
    void independentEditsMergeEitherWayRound();

private:
    static Entity& named(Layout& layout, std::string_view name) { return const_cast<Entity&>(*layout.find(name)); }
    MergeResult merged() const { return mergeLayouts(m_base, m_ours, m_theirs).value(); }

    Layout m_base;
    Layout m_ours;
    Layout m_theirs;
};

static void removeNamed(Layout& layout, std::string_view name)
{
    std::erase_if(layout.entities, [&](const Entity& entity) { return entity.name == name; });
}

static std::string namesIn(const Layout& layout)
{
    std::vector<std::string> names;
    names.reserve(layout.entities.size());
    for (const Entity& entity : layout.entities)
        names.push_back(entity.name);
    return fmt::format("{}", fmt::join(names, " "));
}

void MergeTest::init()
{
    m_ours = m_theirs = m_base = decodeLayout(R"({"format": "garrison-layout", "entities": [
        {"kind": "placer", "name": "guard"}, {"kind": "door", "name": "gate"},
        {"kind": "relay", "name": "bell", "targets": ["guard"]}]})",
                                              "/game")
                                     .value();
}

void MergeTest::aRenameIsOneChange()
{
    renameEverywhere(m_ours, Names::Entity, {{"guard", "sentry"}});
    m_ours.settings.nav.cellSize = 0.3;
    const std::vector<LayoutChange> changes = diffLayouts(m_base, m_ours);
    QCOMPARE(changes.size(), 2U);
    QCOMPARE(changes[0].place + ' ' + changes[0].field + ' ' + changes[0].before, "settings nav.cell_size 0.2");
    QCOMPARE(changes[1].field + changes[1].after, "name\"sentry\"");
    std::swap(m_theirs.entities[0], m_theirs.entities[1]);
    QCOMPARE(diffLayouts(m_base, m_theirs).at(0).kind, ChangeKind::Reordered);
}

void MergeTest::differentFieldsOfOneEntityMerge()
{
    named(m_ours, "guard").as<Placer>()->aiRange = 20;
    named(m_theirs, "guard").as<Placer>()->mode = Mode::Wander;
    m_ours.definitions.enemyTypes["ogre"].health = 400;
    m_theirs.definitions.enemyTypes["imp"].health = 4;
    const MergeResult result = merged();
    QVERIFY(result.conflicts.empty());
    QCOMPARE(result.layout.find("guard")->as<Placer>()->aiRange, 20);
    QCOMPARE(result.layout.find("guard")->as<Placer>()->mode, Mode::Wander);
    QCOMPARE(result.layout.definitions.enemyTypes.size(), 2U);
}

void MergeTest::oneFieldChangedTwiceIsAConflict()
{
    named(m_ours, "gate").position.x = 1;
    named(m_theirs, "gate").position.z = 2;
    const MergeResult result = merged();
    QCOMPARE(result.conflicts.size(), 1U);
    QCOMPARE(result.conflicts[0].place + ' ' + result.conflicts[0].field, "door \"gate\" position");
    QCOMPARE(result.layout.find("gate")->position, Position(1, 0, 0));
}

void MergeTest::referencesFollowARenameOnTheOtherSide()
{
    renameEverywhere(m_ours, Names::Entity, {{"guard", "sentry"}});
    m_theirs.entities.push_back(Entity::make(Kind::DeathActor, "after"));
    named(m_theirs, "after").as<DeathActor>()->watch = {"guard"};
    const MergeResult result = merged();
    QVERIFY(result.conflicts.empty());
    QCOMPARE(result.layout.find("after")->as<DeathActor>()->watch.at(0), "sentry");
}

void MergeTest::namesakesAreBothKept()
{
    for (const bool isTypedIn : {true, false}) {
        init();
        m_ours.entities.push_back(Entity::make(Kind::Placer, "archer"));
        m_theirs.entities.push_back(Entity::make(Kind::Placer, "archer"));
        named(m_theirs, "archer").yaw = 90;
        if (!isTypedIn)
            named(m_theirs, "archer").id = randomId();
        named(m_theirs, "bell").as<Relay>()->targets.push_back({.to = "archer"});
        const MergeResult result = merged();
        QVERIFY(result.conflicts.empty());
        QCOMPARE(namesIn(result.layout), "guard gate bell archer archer_2");
        QCOMPARE(result.layout.find("archer_2")->yaw, 90.0);
        QCOMPARE(result.layout.find("bell")->as<Relay>()->targets.at(1).to, "archer_2");
        QCOMPARE(result.renamed.size(), 1U);
    }
}

void MergeTest::bothMayAddToAListOfTargets()
{
    named(m_ours, "bell").as<Relay>()->targets.push_back({.to = "gate"});
    named(m_theirs, "bell").as<Relay>()->targets.push_back({.to = "bell", .delay = 1});
    QVERIFY(merged().conflicts.empty());
    QCOMPARE(merged().layout.find("bell")->as<Relay>()->targets.size(), 3U);

    named(m_ours, "bell").as<Relay>()->targets[0].delay = 1;
    named(m_theirs, "bell").as<Relay>()->targets[0].delay = 2;
    QCOMPARE(merged().conflicts.at(0).field, "targets");
}

void MergeTest::abilitiesMovesAndTheirCallsGoByName()
{
    const auto abilities = [](Layout& layout) -> auto& { return layout.definitions.abilitySets["boss"].abilities; };
    const auto moves = [](Layout& layout) -> auto& { return layout.definitions.aiRules["boss"].moves; };
    const auto guard = [](Layout& layout) -> auto& { return *named(layout, "guard").as<Placer>(); };
    abilities(m_base) = {{.name = "slam"}, {.name = "howl"}};
    moves(m_base) = {{.name = "circle", .weight = 2}};
    guard(m_base).onAbility = {{.ability = "howl"}};
    m_ours = m_theirs = m_base;

    moves(m_ours)[0].weight = 1;
    const LayoutChange change = diffLayouts(m_base, m_ours).at(0);
    QCOMPARE(change.field + ' ' + change.before + ' ' + change.after, "moves.circle.weight 2 1");
    moves(m_theirs)[0].hold = 3;
    moves(m_theirs).push_back({.name = "flee"});
    abilities(m_ours)[0].aimLock = 0.2;
    abilities(m_theirs).pop_back();
    guard(m_ours).onAlert = guard(m_ours).onAbility[0].targets = {{.to = "gate"}};
    guard(m_theirs).onAlert = guard(m_theirs).onAbility[0].targets = {{.to = "bell"}};
    MergeResult result = merged();
    QVERIFY(result.conflicts.empty());
    QVERIFY(moves(result.layout) == (std::vector<Move>{{.name = "circle", .hold = 3}, {.name = "flee"}}));
    QVERIFY(abilities(result.layout) == (std::vector<Ability>{{.name = "slam", .aimLock = 0.2}}));
    QVERIFY(guard(result.layout).onAlert.size() == 2 && guard(result.layout).onAbility.at(0).targets.size() == 2);

    moves(m_ours)[0].hold = 4;
    QCOMPARE(merged().conflicts.at(0).field, "moves.circle.hold");
    m_ours = m_base;
    abilities(m_ours)[0].amount = 99;
    QCOMPARE(diffLayouts(m_base, m_ours).at(0).field, "abilities");
}

void MergeTest::anOrderFollowsARenameOnTheOtherSide()
{
    renameEverywhere(m_ours, Names::Entity, {{"gate", "arch"}});
    named(m_theirs, "bell").as<Relay>()->targets = {{.to = "guard", .verb = Verb::Go, .with = "gate"},
                                                    {.to = "guard", .verb = Verb::UseRules, .with = "gate"}};
    const std::vector<Call> calls = merged().layout.find("bell")->as<Relay>()->targets;
    QCOMPARE(calls.at(0).with + ' ' + calls.at(1).with, "arch gate");
}

void MergeTest::anEditOutlivesADeletion()
{
    removeNamed(m_ours, "gate");
    QCOMPARE(namesIn(merged().layout), "guard bell");
    named(m_theirs, "gate").yaw = 90;
    QCOMPARE(namesIn(merged().layout), "guard gate bell");
    VERIFY_CONTAINS(merged().conflicts.at(0).message, "deleted in ours");
}

void MergeTest::soDoesANewReference()
{
    removeNamed(m_theirs, "gate");
    removeNamed(m_theirs, "guard");
    named(m_ours, "bell").as<Relay>()->targets.push_back({.to = "gate"});
    QCOMPARE(namesIn(merged().layout), "gate bell");
    QCOMPARE(merged().conflicts.size(), 1U);
}

void MergeTest::evenBesideNamesakes()
{
    removeNamed(m_theirs, "gate");
    named(m_ours, "bell").as<Relay>()->targets.push_back({.to = "gate"});
    m_ours.entities.push_back(Entity::make(Kind::Placer, "archer"));
    m_theirs.entities.push_back(Entity::make(Kind::Marker, "archer"));
    QCOMPARE(namesIn(merged().layout), "guard gate bell archer archer_2");
    VERIFY_CONTAINS(merged().conflicts.at(0).message, "deleted in theirs but referred to in ours");
}

void MergeTest::keysInAnotherOrderAreNoEdit()
{
    named(m_base, "gate").custom = named(m_ours, "gate").custom = {R"({"a":1,"b":2})"};
    named(m_theirs, "gate").custom = {R"({"b":2,"a":1})"};
    QVERIFY(diffLayouts(m_base, m_theirs).empty());
    QVERIFY(merged().layout == m_ours);
    removeNamed(m_ours, "gate");
    QCOMPARE(namesIn(merged().layout), "guard bell");
}

void MergeTest::aFieldPutBackToItsDefaultIsAnEdit()
{
    named(m_base, "gate").yaw = 90;
    named(m_theirs, "gate").yaw = 45;
    QCOMPARE(merged().conflicts.at(0).text(), "door \"gate\": yaw: ours 0, theirs 45, was 90; kept ours");
}

void MergeTest::theResultKeepsToTheLimitOnEntities()
{
    for (std::size_t i = 0; i < kMostEntities; ++i)
        (i % 2 == 0 ? m_ours : m_theirs).entities.push_back(Entity::make(Kind::Marker, std::to_string(i)));
    VERIFY_REFUSED(mergeLayouts(m_base, std::move(m_ours), std::move(m_theirs)), "the limit is");
}

void MergeTest::additionsKeepTheirPlaces()
{
    m_ours.entities.insert(m_ours.entities.begin() + 1, Entity::make(Kind::Marker, "our"));
    m_theirs.entities.insert(m_theirs.entities.begin() + 1, Entity::make(Kind::Marker, "their"));
    m_theirs.entities.insert(m_theirs.entities.begin(), Entity::make(Kind::Marker, "first"));
    QCOMPARE(namesIn(merged().layout), "first guard our their gate bell");
    std::swap(m_theirs.entities[3], m_theirs.entities[4]);
    QCOMPARE(namesIn(merged().layout), "first guard their our bell gate");
}

void MergeTest::independentEditsMergeEitherWayRound()
{
    for (unsigned seed = 1; seed <= 15; ++seed) {
        RandomLayouts random(seed);
        const Layout base = random.layout(12);
        // We edit the even entities and they the odd ones, and `both` has had all of it done in turn.
        std::array<Layout, 2> sides{base, base};
        Layout both = base;
        std::array<Renames, 2> renames;
        for (std::size_t i = 0; i < base.entities.size(); ++i) {
            if (random.below(2))
                both.entities[i] = sides[i % 2].entities[i] = random.entity(base.entities[i].name);
            if (random.below(3) == 0)
                renames[random.below(2)][base.entities[i].name] = fmt::format("renamed {}", i);
        }
        for (std::size_t side = 0; side < 2; ++side) {
            renameEverywhere(sides[side], Names::Entity, renames[side]);
            renameEverywhere(both, Names::Entity, renames[side]);
        }
        for (std::size_t side = 0; side < 2; ++side) {
            const MergeResult result = mergeLayouts(base, sides[side], sides[1 - side]).value();
            for (const MergeConflict& conflict : result.conflicts)
                QFAIL(fmt::format("seed {}: {}: {}", seed, conflict.place, conflict.message).c_str());
            QVERIFY2(diffLayouts(result.layout, both).empty(), qPrintable(QString::number(seed)));
        }
    }
}

GARRISON_SUITE(MergeTest);

} // namespace garrison::test

#include "MergeTest.moc"
