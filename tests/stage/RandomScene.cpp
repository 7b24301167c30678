#include "tests/stage/RandomScene.h"

namespace garrison::test {

namespace {

constexpr float kYard = 36; // metres

/// Strings are made one draw at a time, since the order in which arguments are evaluated differs between compilers.
class SceneMaker {
public:
    explicit SceneMaker(Random& random)
        : m_random(random)
    {
    }

    /// Replaces each "<a|b|c>" with one of its choices, "#" with a digit below 3, and "@" with a position.
    std::string fill(std::string_view pattern)
    {
        std::string text;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] == '<') {
                const std::size_t end = pattern.find('>', i);
                text += fill(pick(pattern.substr(i + 1, end - i - 1)));
                i = end;
            } else if (pattern[i] == '@') {
                const Vec3 at = spot();
                text += fmt::format("[{},0,{}]", at.x, at.z);
            } else {
                text += pattern[i] == '#' ? static_cast<char>('0' + m_random.below(3)) : pattern[i];
            }
        }
        return text;
    }

    void add(Stage& stage, int count, std::string_view kind, std::string_view pattern)
    {
        for (int i = 0; i < count; ++i) {
            const Vec3 at = spot();
            stage.add(kind, fmt::format("{}{}", kind, i), at,
                      fill(fmt::format("'yaw':1#7,'on_reset':'<restore|restore|keep>',{}", pattern)));
        }
    }

private:
    Vec3 spot() { return randomSpot(m_random, kYard / 2 - 1); }

    std::string_view pick(std::string_view choices)
    {
        for (int skipped = m_random.below(1 + static_cast<int>(std::ranges::count(choices, '|'))); skipped > 0;
             --skipped)
            choices.remove_prefix(choices.find('|') + 1);
        return choices.substr(0, choices.find('|'));
    }

    Random& m_random;
};

constexpr std::string_view kOrders = "<go|follow|hold|release|use_rules|use_markup>";
constexpr std::string_view kWith = "'with':'<player0|placer#|markup_set#|door#|tactician#|markup#>'";

void defineTactician(Stage& stage, SceneMaker& maker, const std::string& name)
{
    const std::string consideration = "{'input':'<distance|target_visible|melee_reachable|ranged_reachable|travel|is_"
                                      "current|cover|flank|friend_distance|has_turn|"
                                      "since_ability|since_hit|variable|random>','name':'v','to':<1|1|9>,'curve':'<"
                                      "linear|inverse>','low':<0|0.3|0.3>}";
    std::string abilities;
    std::string rules;
    std::string moves;
    for (int i = 0; i < 3; ++i) {
        const std::string_view comma = i == 0 ? "" : ",";
        abilities += fmt::format(
            "{}{{'name':'a{}',{}}}", comma, i,
            maker.fill(
                "'kind':'<melee|melee|melee|ranged|ranged|area|defend|support|custom>','range':<2|12>,'wind_up':<0|0.3|"
                "0.6>,"
                "'aim_lock':<0|0.2>,'arc':<90|360>,'sweep':<true|false>,'min_range':<0|0|0|3>,'advance':<0|0|4|-2>,"
                "'projectile_speed':<0|12>,'lead':<0|1>,'next':'<|a#>','unstoppable':<false|false|true>"));
        rules += fmt::format("{}{{'ability':'a{}','considerations':[{}]}}", comma, i, maker.fill(consideration));
        moves += fmt::format(
            "{}{{'name':'m{}','when':[{}],{}}}", comma, i, maker.fill(consideration),
            maker.fill(
                "'spots':'<around_target|around_target|around_self|cover|markers>','tag':'perch','near':#,'far':<4|10>,"
                "'pace':'<run|walk>','face':'<target|travel>','hold':#,'considerations':["
                + consideration + "]"));
    }
    stage.fighter(
        name,
        maker.fill("'missile_range':<0|20>,'health':300,'memory':<1|5>,'poise':<0|15>,'acceleration':<0|9>,'turn_speed'"
                   ":<120|540>,"
                   "'reaction_time':<0|0.5>,'walk_speed':2,'notice_time':#,'search_time':<0|4>,'view_angle':<120|360>,"
                   "'thresholds':[{'percent':70,'ai_rules':'tactician#'},{'percent':40,'ability_set':'tactician#'}]"),
        abilities, rules, moves);
}

} // namespace

Stage randomScene(Random& random, Cast cast)
{
    Stage stage;
    SceneMaker maker(random);
    stage.blocks = randomYard(random, kYard, 12);
    stage.settings(maker.fill("'think_frames':<1|7|10>,'spawns_per_frame':<1|3>,'spawn_order':'<fifo|nearest>',"
                              "'max_threats':<1|3|8>,'max_attackers':#,'reach_points':<1|3|4>"));
    std::string call =
        "{'to':'<placer|door|destructible|relay|wave_spawner|trigger_actor|nav_link|volume|markup_set|player>#',"
        "'do':'<call|call|call|shut|lower|despawn|enable|enable|disable|reset|alert>','delay':<0|0|0.5>}";
    std::string tactics;
    if (cast == Cast::Tactical) {
        for (int i = 0; i < 3; ++i)
            defineTactician(stage, maker, fmt::format("tactician{}", i));
        maker.add(stage, 4, "marker", "'tags':['perch']");
        call += fmt::format(",{{'to':'placer<|1|2>#','do':'{}',{}}}", kOrders, kWith);
        tactics = fmt::format(",'enemy':'<tactician#|tactician#|tactician#|grunt>','hold_position':<false|false|false|"
                              "true>,'on_alert':[{0}],'on_"
                              "ability':[{{'ability':'a#','targets':[{0}]}}]",
                              call);
    }
    const std::string targets = fmt::format("'once':<true|false>,'targets':[{0},{0},{0}]", call);
    const std::string kit =
        ",'ability_set':'tactician#','sprint_speed':8,'dodge_time':<0.3|2>,'dodge_safe_time':1,'poise':<0|20>";
    maker.add(stage, 2, "player", "'health':<300|1e6>" + (cast == Cast::Tactical ? kit : ""));
    maker.add(
        stage, 45, "placer",
        "'enemy':'<grunt|grunt|bow|knight|archer|raider|healer|wyvern>','mode':'<guard|guard|patrol|wander|debug|"
        "special_1>',"
        "'trigger':'<begin_play|begin_play|begin_play|distance|volume|external_call>','spawn_range':10,'volume':'"
        "volume#',"
        "'route':'route#','faction':'<enemies|enemies|enemies|rebels>','asleep':<false|false|true>,'wake_range':4,"
        "'guard_range':<0|0|6>,'markup_set':'<||||||||markup_set#>','on_health':[{'percent':50,'targets':["
            + call + "]}]" + tactics);
    maker.add(stage, 3, "volume", "'size':[7,3,5],'shape':'<box|sphere>','blocks_nav':<false|false|true>");
    maker.add(stage, 3, "trigger_actor", "'volume':'volume#','filter':<[]|['player']|['faction:rebels']>," + targets);
    maker.add(stage, 3, "death_actor", "'watch':['placer#','placer1#','destructible#'],'need':<1|2>," + targets);
    maker.add(stage, 3, "relay", "'delay':#," + targets);
    maker.add(stage, 2, "wave_spawner", "'waves':[['placer#','placer2#'],['placer3#']],'doors':['door#']");
    maker.add(stage, 3, "door", "'size':[8,3,0.4],'open':<true|false>");
    maker.add(stage, 5, "destructible",
              "'size':<[1,1,1]|[14,3,1]>,'lock_on':'<ai|all|none>','blocks_sight':<true|true|false>");
    maker.add(stage, 2, "route", "'points':[@,@,@],'repeat':'<loop|ping_pong|once>','wait':#");
    maker.add(stage, 2, "markup_set", "'move':'<fly|walk|blink>','interval':1,'angle_limit':180");
    maker.add(stage, 6, "markup", "'set':'markup_set#'");
    maker.add(stage, 3, "nav_link", "'to':@,'two_way':<true|false>");
    maker.add(stage, 1, "checkpoint", "'radius':9");
    return stage;
}

Step randomStep(Random& random, const World& world, Cast cast)
{
    SceneMaker maker(random);
    if (cast == Cast::Tactical && random.below(4) == 0) {
        const std::string what = maker.fill("<ability|ability|ability|dodge|sprint>");
        const std::string who = maker.fill("player#");
        return stepOf(what, who, maker.fill("'name':'a#','<yaw|pitch|heading>':<0|-40|85>,'target':'<|||placer#>'"));
    }
    if (cast == Cast::Tactical && random.below(2) == 0) {
        const std::string what = maker.fill("<call|call|set|noise|crouch|pose|damage>");
        const std::string who = maker.fill(what == "crouch" || what == "pose" ? "player#" : "placer<|1|2|3>#");
        return stepOf(what, who,
                      maker.fill(fmt::format("'verb':'{}',{},'name':'v','value':#,'to':@,'range':15,'on':<true|false>",
                                             kOrders, kWith)));
    }
    const std::string what =
        maker.fill("<walk|walk|teleport|damage|kill|call|call|raise|raise|lower|set_faction|give_target|"
                   "set_threat|steer|attack|lock_on>");
    const std::string any = world.nameOf(EntityId(random.below(world.entities.count())));
    const std::string who = maker.fill(what == "raise" ? "destructible#" : "<player#|" + any + ">");
    const std::string fields =
        maker.fill("'to':@,'yaw':1#9,'heading':<0|130|250>,'amount':<5|60>,'by':'player0','threat':<-1|0|30>,"
                   "'verb':'<call|call|shut|despawn|enable|disable|reset|alert>','faction':'<enemies|rebels|strays>','"
                   "target':'<player|placer|destructible>#'");
    return stepOf(random.below(40) == 0 ? "respawn" : what, who, fields);
}

Step randomGameStep(Random& random, const World& world)
{
    SceneMaker maker(random);
    const std::string what =
        maker.fill("<add|add|add|remove|control|pose|pose|land|interrupt|set_health|set_faction|respawn|kill>");
    if (what == "add") {
        const std::string& type =
            *std::next(world.enemyTypesInPlay.begin(), random.below(static_cast<int>(world.enemyTypesInPlay.size())));
        const std::string placer =
            "'placer','fields':{'trigger':'begin_play','enemy':'" + type + "','faction':'<players|pets|enemies>'}";
        const std::string other = maker.fill("<'player'|'marker'|'destructible','fields':{'lock_on':'ai'}>");
        const std::string who = maker.fill("<new#|new#|player#>");
        return stepOf(what, who, maker.fill("'to':@,'yaw':1#9,'kind':" + (random.below(2) == 0 ? placer : other)));
    }
    const std::string who =
        what == "control" && random.below(4) == 0 ? "" : maker.fill("<new|new|placer|placer|player>#");
    return stepOf(
        what, who,
        maker.fill("'to':@,'yaw':1#9,'<motion|timing|outcome>':'<core|game>','time':<0|0.5>,'amount':<0|30|500>,"
                   "'faction':'<pets|strays>','alone':<true|true|true|false>"));
}

} // namespace garrison::test
