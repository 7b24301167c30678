#include "core/export/pull/Matching.h"

#include "core/export/pull/ValueEdits.h"

#include <algorithm>
#include <tuple>

namespace garrison {

namespace {

/// Blender keeps 63 bytes of a name, and adds ".001" if it is taken.
bool isAlteredName(std::string_view was, std::string_view now)
{
    constexpr std::size_t kSurelyCut = 56;
    constexpr std::size_t kSuffix = 4;
    if (now.size() > kSuffix && now.find_last_not_of("0123456789") == now.size() - kSuffix
        && now[now.size() - kSuffix] == '.' && was.starts_with(now.substr(0, now.size() - kSuffix)))
        now.remove_suffix(kSuffix);
    return now == was || (now.size() >= kSurelyCut && was.size() > 63 && was.starts_with(now));
}

class RowMatcher {
public:
    RowMatcher(const Reading& was, const Reading& now, const Habits& habits)
        : m_was(was.rows)
        , m_now(now.rows)
        , m_habits(habits)
        , m_origins(m_now.size())
        , m_isTaken(m_was.size())
    {
        for (const PulledRow& row : m_was)
            m_byId.emplace(row.text("id"), &row);
        m_byId.erase("");
    }

    std::vector<RowOrigin> match()
    {
        pairBy(true, [](const PulledRow& row, bool) -> Key {
            const bool isSettings = row.sheet->table == &Settings::table();
            return isSettings ? "" : fmt::format("{}\n{}\n{}", row.text("id"), row.label, row.key);
        });
        pairBy(false, [](const PulledRow& row, bool) { return row.text("id").empty() ? Key() : row.text("id"); });
        // The id's column may be gone, or a spreadsheet took the id for a number.
        pairBy(true, [&](const PulledRow& row, bool isOld) {
            return row.sheet->kind && (isOld || !m_byId.contains(row.text("id"))) ? row.label : Key();
        });
        for (std::size_t i = 0; i < m_now.size(); ++i) {
            if (m_habits.isSpreadsheet && !m_origins[i].row)
                pairRetyped(i);
            if (!m_origins[i].row)
                m_origins[i].row = modelFor(m_now[i]);
        }
        return std::move(m_origins);
    }

private:
    using Key = std::optional<std::string>;

    int distance(const PulledRow& was, const PulledRow& now) const { return ValueEdits(m_habits, was, now).count(); }

    void pair(std::size_t was, std::size_t now)
    {
        if (m_isTaken[was] || m_origins[now].row)
            return;
        m_isTaken[was] = true;
        m_origins[now] = {&m_was[was], true};
    }

    /// Pairs the rows of a sheet that share a key. With `goesByOrder` the first is the original unless another is
    /// unchanged, since a copy is pasted below.
    template <typename KeyOf>
    void pairBy(bool goesByOrder, KeyOf keyOf)
    {
        std::multimap<std::pair<const Sheet*, std::string>, std::size_t> free;
        for (std::size_t i = 0; i < m_was.size(); ++i) {
            if (const Key key = m_isTaken[i] ? Key() : keyOf(m_was[i], true))
                free.emplace(std::pair(m_was[i].sheet, *key), i);
        }
        std::vector<std::tuple<int, std::size_t, std::size_t>> pairs;
        for (std::size_t i = 0; i < m_now.size(); ++i) {
            const Key key = m_origins[i].row ? Key() : keyOf(m_now[i], false);
            auto [each, end] = key ? free.equal_range({m_now[i].sheet, *key}) : std::pair(free.end(), free.end());
            for (; each != end; ++each) {
                const int edits = distance(m_was[each->second], m_now[i]);
                pairs.emplace_back(goesByOrder ? std::min(edits, 1) : edits, each->second, i);
            }
        }
        std::ranges::sort(pairs);
        for (const auto& [edits, was, now] : pairs)
            pair(was, now);
    }

    void pairRetyped(std::size_t now)
    {
        const PulledRow& row = m_now[now];
        const std::string id = row.text("id");
        for (std::size_t i = 0; i < m_was.size() && !m_byId.contains(id); ++i) {
            if (!m_isTaken[i] && m_was[i].sheet == row.sheet
                && (isSameText(m_habits, m_was[i].label, row.label)
                    || (!id.empty() && isSameText(m_habits, m_was[i].text("id"), id))))
                pair(i, now);
        }
    }

    const PulledRow* modelFor(const PulledRow& row) const
    {
        const PulledRow* best = nullptr;
        int least = 0;
        const auto consider = [&](const PulledRow& other) {
            if (other.sheet != row.sheet)
                return;
            if (const int edits = distance(other, row); !best || edits < least) {
                best = &other;
                least = edits;
            }
        };
        for (auto [each, end] = m_byId.equal_range(row.text("id")); each != end; ++each)
            consider(*each->second);
        if (!best)
            std::ranges::for_each(m_was, consider);
        return best;
    }

    const std::vector<PulledRow>& m_was;
    const std::vector<PulledRow>& m_now;
    const Habits& m_habits;
    std::vector<RowOrigin> m_origins;
    std::vector<bool> m_isTaken;
    std::multimap<std::string, const PulledRow*> m_byId;
};

} // namespace

std::vector<RowOrigin> matchRows(const Reading& was, const Reading& now, const Habits& habits)
{
    return RowMatcher(was, now, habits).match();
}

std::optional<std::string> newNameOf(const PulledRow& was, const PulledRow& now, const Habits& habits)
{
    if (!now.sheet->kind)
        return std::nullopt;
    if (!isSameText(habits, was.label, now.label) && !(habits.altersNames && isAlteredName(was.label, now.label)))
        return now.label;
    if (!isSameText(habits, was.text("name"), now.text("name")))
        return now.text("name");
    return std::nullopt;
}

bool holdsEdits(const Reading& was, const Reading& now, const Habits& habits)
{
    if (was.rows.size() != now.rows.size() || was.notes != now.notes)
        return true;
    const std::vector<RowOrigin> origins = matchRows(was, now, habits);
    for (std::size_t i = 0; i < origins.size(); ++i) {
        if (!origins[i].isOriginal || newNameOf(*origins[i].row, now.rows[i], habits)
            || ValueEdits(habits, *origins[i].row, now.rows[i]).count() > 0)
            return true;
    }
    return false;
}

} // namespace garrison
