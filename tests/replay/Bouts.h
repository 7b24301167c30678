#pragma once

// Small fights between an enemy "it" and the "player", who starts at the origin.

#include "tests/replay/Yard.h"
#include "tests/stage/Stage.h"

namespace garrison::test {

inline constexpr std::string_view kBackOff =
    "{'name':'back_off','when':[{'input':'distance','from':8,'to':7,'curve':'step'}],'near':12,'far':16,"
    "'considerations':[{'input':'travel','from':40,'to':0}]}";

/// "it" has the one ability "blow", and stands that far along +Z, facing the player.
inline Stage bout(float distance, std::string_view ability, std::string_view type = {}, std::string_view moves = {},
                  std::string_view placer = {})
{
    return Stage(60, 60)
        .fighter("f", type, fmt::format("{{'name':'blow','cooldown':60,{}}}", ability), "{'ability':'blow'}", moves)
        .player({0, 0, 0})
        .enemy("it", {0, 0, distance}, fmt::format("'enemy':'f','yaw':180{}{}", placer.empty() ? "" : ",", placer));
}

inline Stage shooter(float distance, std::string_view ability, std::string_view moves = {})
{
    return bout(distance, fmt::format("'kind':'ranged',{}", ability), "'missile_range':40,'melee_range':0", moves);
}

/// "it" stands at its post, and sees 10 m ahead. The player starts behind it, unless it is turned.
inline Stage sentry(int yaw = 0)
{
    return Stage(60, 60)
        .type("f", "'view_angle':90,'notice_range':10,'notice_time':2,'search_time':4")
        .player({0, 0, 0})
        .enemy("it", {0, 0, 8}, fmt::format("'enemy':'f','yaw':{}", yaw));
}

inline Timeline runOf(const Stage& stage, const std::string& steps = {})
{
    return {stage.world(), Yard::scenario(steps)};
}

} // namespace garrison::test
