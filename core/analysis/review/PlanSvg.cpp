#include "core/analysis/review/PlanSvg.h"

#include "core/ai/World.h"
#include "core/analysis/reports/ground/WalkableGround.h"

#include <cmath>
#include <map>

namespace garrison {

std::string escapedHtml(std::string_view text)
{
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("&<>\"'").find(letter) == std::string_view::npos)
            escaped += letter;
        else
            escaped += fmt::format("&#{};", int{letter});
    }
    return escaped;
}

std::string cssOf(Colour colour)
{
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

PlanSvg::PlanSvg(const Report& report)
    : m_report(report)
    , m_bounds(report.ground->bounds())
{
    constexpr float kPixelsAcross = 480;
    for (const Finding& finding : report.findings)
        m_bounds.add(report.world->level->toLevel(finding.position));
    m_pixel = std::max({m_bounds.size().x, m_bounds.size().z, 1.0f}) / kPixelsAcross;
    m_bounds = {m_bounds.min - 16 * m_pixel, m_bounds.max + 16 * m_pixel};
}

Vec2 PlanSvg::pointOf(Position position) const
{
    return flat(m_report.world->level->toLevel(position));
}

void PlanSvg::drawGround(const HeatMap* map)
{
    constexpr Colour kPlain = Colour::rgb(0x4a5160);
    const WalkableGround& ground = *m_report.ground;
    const float squares = std::ceil(m_pixel / ground.spacing()); // Of samples, along the side of one that is drawn.
    const auto badnessOf = [&](int sample) {
        const float value = map ? map->values[sample] : 0;
        return std::isnan(value) ? -kInfinity : map && map->lowIsWorse ? -value : value;
    };
    std::map<std::pair<int, int>, int> worst; // By row and column.
    for (int sample = 0; sample < ground.count(); ++sample) {
        const glm::ivec2 square(glm::floor(Vec2(ground[sample].square) / squares));
        int& shown = worst.try_emplace({square.y, square.x}, sample).first->second;
        shown = badnessOf(sample) > badnessOf(shown) ? sample : shown;
    }
    const auto cssAt = [&](int sample) {
        // Fewer shades make longer runs, and a page a fraction of the size.
        const auto shade = [](std::uint8_t channel) { return static_cast<std::uint8_t>(channel / 16 * 16 + 8); };
        const Colour colour = map ? map->colourOf(sample) : kPlain;
        return cssOf(colour.alpha == 0 || !map ? kPlain
                                               : Colour{shade(colour.red), shade(colour.green), shade(colour.blue)});
    };
    std::map<std::string, std::string> paths;
    for (auto first = worst.begin(); first != worst.end();) {
        const auto [row, column] = first->first;
        const std::string css = cssAt(first->second);
        int length = 0;
        for (; first != worst.end() && first->first == std::pair(row, column + length) && cssAt(first->second) == css;
             ++first)
            ++length;
        paths[css] += fmt::format("M{} {}h{}v1h-{}z", column, row, length, length);
    }
    m_body += fmt::format(R"x(<g transform="scale({})" shape-rendering="crispEdges">)x", squares * ground.spacing());
    for (const auto& [css, path] : paths)
        m_body += fmt::format(R"(<path fill="{}" d="{}"/>)", css, path);
    m_body += "</g>";
}

void PlanSvg::drawEntities(Kind kind)
{
    const World& world = *m_report.world;
    m_body +=
        fmt::format(R"(<g fill="{}" stroke="#000" stroke-width="{:.3f}">)", cssOf(infoOf(kind).colour), m_pixel / 2);
    for (const EntityId entity : world.entities.ids()) {
        const Placed& placed = world.entities[entity];
        if (placed.kind != kind || !world.authored(entity).enabled)
            continue;
        const std::string tip = fmt::format("<title>{}</title>", escapedHtml(world.nameOf(entity)));
        if (kind != Kind::Door) {
            m_body += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.3f}">{}</circle>)", placed.position.x,
                                  placed.position.z, 2.5f * m_pixel, tip);
            continue;
        }
        m_body += R"(<polygon points=")";
        for (const Vec2 corner : world.obstacles[placed.obstacle].box.footprint(m_pixel))
            m_body += fmt::format("{:.2f},{:.2f} ", corner.x, corner.y);
        m_body += "\">" + tip + "</polygon>";
    }
    m_body += "</g>";
}

void PlanSvg::drawLine(std::span<const Position> points, Colour colour)
{
    m_body += fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="{:.3f}" stroke-linejoin="round" points=")",
                          cssOf(colour), 1.5f * m_pixel);
    for (const Position point : points)
        m_body += fmt::format("{:.1f},{:.1f} ", pointOf(point).x, pointOf(point).y);
    m_body += "\"/>";
}

void PlanSvg::drawPin(Position place, std::string_view label, std::string_view tip, Colour colour)
{
    m_body +=
        fmt::format(R"x(<g transform="translate({:.2f} {:.2f}) scale({:.4f})"><title>{}</title>)x"
                    R"(<circle r="9" fill="{}" stroke="#000"/><text y="4">{}</text></g>)",
                    pointOf(place).x, pointOf(place).y, m_pixel, escapedHtml(tip), cssOf(colour), escapedHtml(label));
}

std::string PlanSvg::finish() const
{
    const Vec3 size = m_bounds.size();
    return fmt::format(R"(<svg class="plan" role="img" width="{:.0f}" viewBox="{:.2f} {:.2f} {:.2f} {:.2f}">{}</svg>)",
                       size.x / m_pixel, m_bounds.min.x, m_bounds.min.z, size.x, size.z, m_body);
}

} // namespace garrison
