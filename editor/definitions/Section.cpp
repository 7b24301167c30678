#include "editor/definitions/Section.h"

#include "editor/document/Names.h"
#include <algorithm>

namespace garrison {

namespace {

template <typename T>
class SectionOf : public Section {
public:
    SectionOf(const char* title, Names names, Named<T> Definitions::*member)
        : m_title(title)
        , m_names(names)
        , m_member(member)
    {
    }

    QString title() const override { return m_title; }
    Names names() const override { return m_names; }
    const PropertyTable& table() const override { return T::table(); }
    const Record* find(const Definitions& definitions, const std::string& name) const override
    {
        return findNamed(definitions.*m_member, name);
    }
    Record& own(Layout& layout, const std::string& name, const Record* model) const override
    {
        return (layout.definitions.*m_member)
            .try_emplace(name, model ? static_cast<const T&>(*model) : T())
            .first->second;
    }
    void remove(Definitions& definitions, const std::string& name) const override
    {
        (definitions.*m_member).erase(name);
    }
    void store(Definitions& definitions, const std::string& name, const Record& record) const override
    {
        (definitions.*m_member).insert_or_assign(name, static_cast<const T&>(record));
    }

private:
    const char* m_title;
    Names m_names;
    Named<T> Definitions::*m_member;
};

} // namespace

std::span<const Section* const> Section::all()
{
    static const SectionOf types("Enemies", Names::EnemyType, &Definitions::enemyTypes);
    static const SectionOf abilities("Other ability sets", Names::AbilitySet, &Definitions::abilitySets);
    static const SectionOf rules("Other AI rules", Names::AiRules, &Definitions::aiRules);
    static const Section* const sections[] = {&types, &abilities, &rules};
    return sections;
}

const Section& Section::of(Names what)
{
    return **std::ranges::find(all(), what, &Section::names);
}

QStringList Section::list(const Document& document) const
{
    return namesFor(document, {.names = names()});
}

const IncludedFile* Section::includedIn(const Layout& layout, const std::string& name) const
{
    const IncludedFile* last = nullptr;
    for (const IncludedFile& file : layout.includes)
        last = find(file.definitions, name) ? &file : last;
    return last;
}

} // namespace garrison
