#include "tests/bench/ai/Scenes.h"

namespace garrison::bench {

namespace {

constexpr int kPillarSpacing = 14; // metres
constexpr std::array<Vec3, 4> kPosts{{{14, 0, 0}, {0, 0, 14}, {-14, 0, 0}, {0, 0, -14}}};

Scene pillaredYard()
{
    Scene scene{test::Stage(300, 300)};
    for (int x = -133; x < 140; x += kPillarSpacing) {
        for (int z = -133; z < 140; z += kPillarSpacing)
            scene.stage.block({x, 0, z}, {3, 4, 3});
    }
    scene.stage.settings("'spawns_per_frame':10000");
    return scene;
}

/// Spots clear of the pillars and of each other, in a random order.
Array<Vec3> spotsInRing(float inner, float outer)
{
    constexpr float kSpacing = 1.5f; // metres
    Array<Vec3> spots;
    for (int column = -93; column <= 93; ++column) {
        for (int row = -93; row <= 93; ++row) {
            const Vec2 spot = Vec2(column, row) * kSpacing;
            const Vec2 fromPillar = glm::abs(glm::mod(spot, float{kPillarSpacing}) - kPillarSpacing / 2.0f);
            if (glm::length(spot) > inner && glm::length(spot) < outer && std::max(fromPillar.x, fromPillar.y) > 2.5f)
                spots.push_back(atHeight(spot, 0));
        }
    }
    Random random(1);
    for (int i = spots.count() - 1; i > 0; --i)
        std::swap(spots[i], spots[random.below(i + 1)]);
    return spots;
}

void addWalkingPlayer(Scene& scene, std::size_t index)
{
    const std::string name = fmt::format("p{}", index);
    scene.stage.player(kPosts[index], "'health':1e7", name);
    for (std::size_t leg = 0; leg < kRunFrames / 300; ++leg)
        scene.at(1 + 300 * static_cast<int>(leg), "walk", name, test::field("to", kPosts[(index + leg + 1) % 4]));
}

Scene hordeOf(int count, const std::function<std::string_view(int)>& placerFieldsOf)
{
    Scene scene = pillaredYard();
    scene.stage.type("runner", "'ai_range':200,'memory':100");
    for (std::size_t player = 0; player < kPosts.size(); ++player)
        addWalkingPlayer(scene, player);
    const Array<Vec3> spots = spotsInRing(70, 140);
    for (int i = 0; i < count; ++i) {
        scene.stage.enemy(fmt::format("e{}", i), spots[i], placerFieldsOf(i));
        scene.at(1, "give_target", fmt::format("e{}", i), fmt::format("'target':'p{}'", i % 4));
    }
    return scene;
}

} // namespace

void Scene::at(int frame, std::string_view what, std::string_view who, std::string_view fields)
{
    steps.push_back(test::stepOf(what, who, fields));
    steps.back().frame = frame;
}

Scene horde(int count, std::string_view placerFields)
{
    return hordeOf(count, [&](int) { return placerFields; });
}

Scene tacticians(int count)
{
    Scene scene = hordeOf(count, [](int i) { return i % 4 == 0 ? "'enemy':'slinger'" : "'enemy':'blade'"; });
    scene.stage.settings("'max_attackers':4")
        .type("blade", "'ai_range':200,'memory':100,'ability_set':'blade','ai_rules':'blade'")
        .define("ability_sets", "blade", "'abilities':[{'name':'cut','arc':90,'aim_lock':0.1,'advance':1}]")
        .define("ai_rules", "blade",
                "'rules':[{'ability':'cut'}],'moves':[{'name':'circle','near':5,'far':15,"
                "'when':[{'input':'has_turn','curve':'inverse'},{'input':'distance','from':21,'to':19,'curve':'step'}],"
                "'considerations':[{'input':'friend_distance','to':2},{'input':'flank','to':180,'low':0.3}]}]")
        .type("slinger", "'ai_range':200,'memory':100,'ability_set':'sling','ai_rules':'sling','missile_range':30")
        .define("ability_sets", "sling",
                "'abilities':[{'name':'stone','kind':'ranged','projectile_speed':20,'lead':1,'cooldown':3,'amount':1}]")
        .define("ai_rules", "sling",
                "'rules':[{'ability':'stone'}],'moves':[{'name':'duck','spots':'cover',"
                "'when':[{'input':'since_ability','from':1.1,'to':0.9,'curve':'step'}],"
                "'considerations':[{'input':'cover'},{'input':'friend_distance','to':2}]}]");
    return scene;
}

Scene armies(int count)
{
    const int files = count / 20;
    Scene scene{test::Stage(static_cast<float>(2 * files + 20), 80)};
    scene.stage.settings("'spawns_per_frame':10000,'significance':[{'every':1}]").type("grunt", "'health':1000");
    for (int i = 0; i < count; ++i) {
        const int side = i % 2 == 0 ? -1 : 1;
        const int rank = i / 2 / files;
        scene.stage.enemy(fmt::format("e{}", i), {2 * (i / 2 % files) - files, 0, side * (10 + 2 * rank)},
                          fmt::format("'faction':'army{}'", side));
    }
    return scene;
}

Scene occupation(std::string_view settings, std::string_view placerFields)
{
    Scene scene = pillaredYard();
    scene.stage.settings(settings);
    addWalkingPlayer(scene, 0);
    addWalkingPlayer(scene, 2);
    scene.stage.player({77, 4, 77}, {}, "high").player({-77, 4, -77}, {}, "higher");
    const Array<Vec3> spots = spotsInRing(0, 200);
    for (int i = 0; i < 1000; ++i)
        scene.stage.enemy(fmt::format("e{}", i), spots[i], fmt::format("'mode':'wander',{}", placerFields));
    return scene;
}

} // namespace garrison::bench
