#include "viewport/CullTree.h"

#include <cassert>
#include <utility>

namespace garrison {

std::size_t countOf(std::span<const Stretch> stretches)
{
    std::size_t count = 0;
    for (const Stretch& stretch : stretches)
        count += static_cast<std::size_t>(stretch.count);
    return count;
}

void CullTree::add(const Bounds& bounds, int count)
{
    // Neighbours in a list tend to be parts of one thing, such as the sides of a ring, and are culled as one.
    constexpr int kMostInAPiece = 64;
    constexpr float kWidestPiece = 8; // metres
    assert(!m_wasAsked);
    const Stretch items{m_all.first + m_all.count, count};
    m_all.count += count;
    if (!m_pieces.empty()) {
        Piece joined{m_pieces.back().bounds, {m_pieces.back().items.first, m_pieces.back().items.count + count}};
        joined.bounds.add(bounds);
        const Vec3 size = joined.bounds.size();
        if (joined.items.count <= kMostInAPiece && std::max({size.x, size.y, size.z}) <= kWidestPiece) {
            m_pieces.back() = joined;
            return;
        }
    }
    m_pieces.push_back({bounds, items});
}

Bounds CullTree::grow(std::span<Piece> pieces)
{
    const std::size_t index = m_nodes.size();
    m_nodes.emplace_back();
    Piece whole = pieces.front();
    if (pieces.size() > 1) {
        const std::size_t half = halve(pieces, [](const Piece& piece) { return piece.bounds.centre(); });
        whole = {grow(pieces.first(half)), {}};
        whole.bounds.add(grow(pieces.subspan(half)));
    }
    m_nodes[index] = {whole, m_nodes.size()};
    return whole.bounds;
}

std::vector<Stretch> CullTree::find(const std::function<bool(const Bounds&)>& sees)
{
    // A run's lists last for one frame, so a tree pays only from the second question on.
    if (std::exchange(m_wasAsked, true) && !m_pieces.empty()) {
        std::vector<Piece> pieces = std::exchange(m_pieces, {});
        m_nodes.reserve(2 * pieces.size());
        grow(pieces);
    }
    std::vector<Stretch> found;
    for (const Piece& piece : m_pieces) {
        if (sees(piece.bounds))
            found.push_back(piece.items);
    }
    for (std::size_t index = 0; index < m_nodes.size();) {
        const Node& node = m_nodes[index];
        const bool isSeen = sees(node.piece.bounds);
        if (isSeen && node.piece.items.count > 0)
            found.push_back(node.piece.items);
        index = isSeen ? index + 1 : node.end;
    }

    std::ranges::sort(found, {}, &Stretch::first);
    std::vector<Stretch> joined;
    for (const Stretch& stretch : found) {
        if (!joined.empty() && joined.back().first + joined.back().count == stretch.first)
            joined.back().count += stretch.count;
        else
            joined.push_back(stretch);
    }
    return joined;
}

} // namespace garrison
