#pragma once

#include "editor/document/Document.h"

#include <QStringList>

namespace garrison {

/// Enemy types, ability sets or rules, whichever they are.
class Section {
public:
    static std::span<const Section* const> all();
    static const Section& of(Names what);

    virtual ~Section() = default;

    virtual QString title() const = 0;
    virtual Names names() const = 0;
    virtual const PropertyTable& table() const = 0;
    virtual const Record* find(const Definitions& definitions, const std::string& name) const = 0;
    /// The layout's own definition, which starts as a copy of `model` or, without one, with every default.
    virtual Record& own(Layout& layout, const std::string& name, const Record* model) const = 0;
    virtual void remove(Definitions& definitions, const std::string& name) const = 0;
    /// Puts a copy of `record` in `definitions`.
    virtual void store(Definitions& definitions, const std::string& name, const Record& record) const = 0;

    QStringList list(const Document& document) const;
    /// The included file that the layout's own definition would override, or null.
    const IncludedFile* includedIn(const Layout& layout, const std::string& name) const;
};

} // namespace garrison
