#pragma once

// Checks every field of a state's struct by its type alone, so that a new field is checked without being listed.

#include "core/ai/State.h"

#include <bit>
#include <cstring>
#include <utility>

namespace garrison {

/// How many there are of each thing that a state has an Id for.
struct IdCounts {
    int entities = 0;
    int bodies = 0;
    int types = 0;
    int behaviours = 0;
    int abilities = 0;
    int factions = 0;
    int edges = 0;
};

/// What the words of one struct may hold. The struct must have no padding.
class FieldRanges {
public:
    static constexpr std::size_t kMostWords = 256;
    /// Frames lie between kNever and -kNever, give or take a timer. The difference of two such still fits an int.
    static constexpr int kLargestInt = 1'070'000'000;
    static constexpr float kLargestFloat = 2e9f;
    /// Metres. A step can name no place that is farther out, even from a level's far origin.
    static constexpr float kFarthestPlace = 3e7f;

    template <typename T>
    static bool hold(std::span<const T> items, const IdCounts& counts)
    {
        static_assert(sizeof(T) % sizeof(std::uint32_t) == 0 && sizeof(T) <= kMostWords * sizeof(std::uint32_t));
        FieldRanges ranges(counts);
        ranges.list<T>(std::make_index_sequence<fieldCountOf<T>()>());
        assert(ranges.m_size == sizeof(T));
        return std::ranges::all_of(items, [&](const T& item) { return ranges.hold(item); });
    }

private:
    /// Stands for each innermost field in turn in a list of initialisers, and so learns their types.
    struct Probe {
        FieldRanges* ranges;

        template <typename Field>
            requires(!std::is_aggregate_v<Field>)
        operator Field() const
        {
            ranges->add(Field());
            return Field();
        }
    };

    explicit FieldRanges(const IdCounts& counts)
        : m_counts(counts)
    {
    }

    template <typename T, std::size_t... Index>
    static constexpr bool takes(std::index_sequence<Index...>)
    {
        return requires { T{(static_cast<void>(Index), Probe())...}; };
    }
    template <typename T, std::size_t Least = 0, std::size_t Most = sizeof(T)>
    static constexpr std::size_t fieldCountOf()
    {
        constexpr std::size_t kMiddle = (Least + Most + 1) / 2;
        if constexpr (Least == Most)
            return Least;
        else if constexpr (takes<T>(std::make_index_sequence<kMiddle>()))
            return fieldCountOf<T, kMiddle, Most>();
        else
            return fieldCountOf<T, Least, kMiddle - 1>();
    }
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmissing-braces"
#endif
    template <typename T, std::size_t... Index>
    void list(std::index_sequence<Index...>)
    {
        static_cast<void>(T{(static_cast<void>(Index), Probe{this})...});
    }
#ifdef __clang__
#pragma clang diagnostic pop
#endif

    void addWord(std::uint32_t mask, int least, int most)
    {
        const std::size_t word = std::exchange(m_size, m_size + sizeof mask) / sizeof mask;
        m_mask[word] = mask;
        m_least[word] = static_cast<std::uint32_t>(least);
        m_span[word] = static_cast<std::uint32_t>(most) - m_least[word];
    }
    void addIndex(int count) { addWord(~0U, kNone, count - 1); }
    /// Only the bits that `most` needs may be set. The caller looks closer at an enum that does not fill those.
    void addByte(unsigned most)
    {
        const std::uint32_t unused = ~(std::bit_ceil(most + 1) - 1) & 0xffU;
        m_mask[m_size / sizeof unused] |= unused << (m_size % sizeof unused * 8);
        ++m_size;
    }

    void add(bool) { addByte(1); }
    void add(int) { addWord(~0U, -kLargestInt, kLargestInt); }
    void add(std::uint32_t) { addWord(0, 0, 0); }
    void add(std::uint64_t) { m_size += sizeof(std::uint64_t); }
    void add(Random) { m_size += sizeof(Random); }
    void addFloats(int count, float most)
    {
        for (int i = 0; i < count; ++i)
            addWord(~0U >> 1U, 0, std::bit_cast<int>(most));
    }
    void add(float) { addFloats(1, kLargestFloat); }
    void add(Vec2) { addFloats(2, kLargestFloat); }
    void add(Vec3) { addFloats(3, kFarthestPlace); }
    void add(EntityId) { addIndex(m_counts.entities); }
    void add(BodyId) { addIndex(m_counts.bodies); }
    void add(TypeId) { addIndex(m_counts.types); }
    void add(BehaviourId) { addIndex(m_counts.behaviours); }
    void add(AbilityId) { addIndex(m_counts.abilities); }
    void add(FactionId) { addIndex(m_counts.factions); }
    void add(EdgeId) { addIndex(m_counts.edges); }
    template <typename Enum>
        requires std::is_enum_v<Enum>
    void add(Enum)
    {
        const int last = static_cast<int>(lastOf(Enum()));
        if constexpr (sizeof(Enum) == 1)
            addByte(static_cast<unsigned>(last));
        else
            addWord(~0U, 0, last);
    }

    static Role lastOf(Role) { return Role::Destructible; }
    static Cause::Source lastOf(Cause::Source) { return Cause::Source::Progress; }
    static Control::Word lastOf(Control::Word) { return Control::Word::Game; }
    static Hunt::Phase lastOf(Hunt::Phase) { return Hunt::Phase::Looking; }
    static Hunt::Clue lastOf(Hunt::Clue) { return Hunt::Clue::Noise; }
    static PendingCall::Sort lastOf(PendingCall::Sort) { return PendingCall::Sort::Countdown; }
    template <typename Enum>
    static Enum lastOf(Enum value)
    {
        return static_cast<Enum>(choicesOf(value).size() - 1);
    }

    template <typename T>
    bool hold(const T& item) const
    {
        constexpr std::size_t kWords = sizeof(T) / sizeof(std::uint32_t);
        const auto isBroken = [&](std::size_t i) {
            std::uint32_t word = 0;
            std::memcpy(&word, reinterpret_cast<const std::byte*>(&item) + i * sizeof word, sizeof word);
            return (word & m_mask[i]) - m_least[i] > m_span[i] ? ~0U : 0U;
        };
        // g++ takes four words at once only in a loop that leaves none over.
        std::uint32_t broken = 0;
        for (std::size_t i = 0; i < kWords / 4 * 4; ++i)
            broken |= isBroken(i);
        for (std::size_t i = kWords / 4 * 4; i < kWords; ++i)
            broken |= isBroken(i);
        return broken == 0;
    }

    IdCounts m_counts;
    std::size_t m_size = 0;
    std::array<std::uint32_t, kMostWords> m_mask{};
    std::array<std::uint32_t, kMostWords> m_least{};
    std::array<std::uint32_t, kMostWords> m_span{};
};

} // namespace garrison
