// The cast's promise: a player of the default speed, with ordinary reactions, can walk out of every attack.

#include "core/layout/Definitions.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

#include <algorithm>

namespace garrison::test {

namespace {

constexpr double kReaction = 0.4; // seconds from the start of a wind-up to the player's first step

/// Each type with each of its ability sets.
constexpr std::pair<const char*, const char*> kCast[] = {
    {"duellist", "duellist"},     {"charger", "charger"}, {"pack_hunter", "pack_hunter"},
    {"skirmisher", "skirmisher"}, {"sentry", "sentry"},   {"shield_bearer", "shield_bearer"},
    {"summoner", "summoner"},     {"warlord", "warlord"}, {"warlord", "warlord_fire"},
    {"warlord", "warlord_fury"}};

bool hurts(AbilityKind kind)
{
    return kind == AbilityKind::Melee || kind == AbilityKind::Ranged || kind == AbilityKind::Area;
}

/// Does what the telegraph says: backs out of a wide one, and steps aside from a narrow one or a shot.
void dodge(Play& play, const AbilityPlan& attack)
{
    const bool isWide = !attack.isShot && attack.arc > 120;
    const float away = yawOf(flat(play.at("player") - play.at("foe")));
    play.then("steer", "player", fmt::format("'heading':{}", away + (isWide ? 0 : 90)));
}

/// The attacks that hit a player who stands still but for dodging each one, `reaction` seconds after it starts.
Names hitsTaken(Play play, double seconds, double reaction)
{
    Names hits;
    AbilityId attack;
    int dodgeAt = kNever;
    int coming = 0;
    for (std::size_t seen = 0; play.now() < framesIn(seconds); play.run()) {
        for (; seen < play.events.size(); ++seen) {
            const Event& event = play.events[seen];
            if (event.ability == kNone || !hurts(play.world().abilities[event.ability].kind))
                continue;
            if (event.kind == EventKind::Ability) {
                attack = event.ability;
                dodgeAt = event.frame + framesIn(reaction);
                ++coming;
            } else if (event.kind == EventKind::Landed || event.kind == EventKind::Missed) {
                if (std::ranges::count(play.frames(EventKind::Damaged, "player"), event.frame) > 0)
                    hits.emplace_back(abilityOf(play.world(), event));
                if (--coming == 0) {
                    dodgeAt = kNever;
                    play.then("steer", "player");
                }
            }
        }
        if (play.now() == dodgeAt)
            dodge(play, play.world().abilities[attack]);
    }
    return hits;
}

Play meet(Stage stage, std::string_view type, std::string_view set, std::string_view rules, float distance,
          int seed = 1)
{
    return stage.player({0, 0, 0})
        .enemy("foe", {0, 0, distance},
               fmt::format("'enemy':'{}','ability_set':'{}','ai_rules':'{}','yaw':180", type, set, rules))
        .start(seed);
}

} // namespace

class FairnessTest : public QObject {
    Q_OBJECT

    static constexpr float kField = 100; // metres
    static constexpr double kAsleep = 1000; // A reaction that never comes.

private slots:
    void eachAttackHitsAPlayerWhoStandsAndMissesOneWhoDodges_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("set");
        QTest::addColumn<QString>("attack");
        QTest::addColumn<float>("distance");
        for (const auto& [type, set] : kCast) {
            for (const Ability& ability : builtInDefinitions().abilitySets.at(set).abilities) {
                if (!hurts(ability.kind))
                    continue;
                for (const double distance : {std::max(ability.minRange + 0.5, 2.0), 10.0}) {
                    // A blast round itself is for whoever comes near.
                    if (ability.kind == AbilityKind::Area && !ability.isShot() && distance > ability.radius)
                        continue;
                    QTest::addRow("%s: %s from %g m", set, ability.name.c_str(), distance)
                        << type << set << ability.name.c_str() << static_cast<float>(distance);
                }
            }
        }
    }

    void eachAttackHitsAPlayerWhoStandsAndMissesOneWhoDodges()
    {
        QFETCH(const QString, type);
        QFETCH(const QString, set);
        QFETCH(const QString, attack);
        QFETCH(const float, distance);
        const auto fight = [&](double reaction) {
            Stage stage(kField, kField);
            stage.define("ai_rules", "only", fmt::format("'rules':[{{'ability':'{}'}}]", attack.toStdString()));
            return hitsTaken(meet(stage, type.toStdString(), set.toStdString(), "only", distance), 10, reaction);
        };
        QVERIFY(std::ranges::count(fight(kAsleep), attack.toStdString()) > 0);
        QCOMPARE(fight(kReaction), Names());
    }

    void aWholeFightCanBeDodged_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("set");
        for (const auto& [type, set] : kCast)
            QTest::newRow(set) << type << set;
    }

    void aWholeFightCanBeDodged()
    {
        QFETCH(const QString, type);
        QFETCH(const QString, set);
        for (int seed = 1; seed <= 3; ++seed) {
            const auto fight = [&](double reaction) {
                const std::string name = set.toStdString();
                return hitsTaken(meet(Stage(kField, kField), type.toStdString(), name, name, 10, seed), 30, reaction);
            };
            QVERIFY(fight(kAsleep).size() >= 3);
            QCOMPARE(fight(kReaction), Names());
        }
    }
};

GARRISON_SUITE(FairnessTest);

} // namespace garrison::test

#include "FairnessTest.moc"
