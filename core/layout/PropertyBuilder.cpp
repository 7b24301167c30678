#include "core/layout/PropertyBuilder.h"

namespace garrison {

constexpr double kLongestLength = 1e5; // metres
constexpr double kLongestTime = 86400; // seconds

PropertyBuilder::PropertyBuilder(Property property)
    : m_property(std::move(property))
{
}

PropertyBuilder::PropertyBuilder(const PropertyBuilder& other) = default;
PropertyBuilder::~PropertyBuilder() = default;

PropertyBuilder& PropertyBuilder::help(std::string_view text)
{
    m_property.help = text;
    return *this;
}

PropertyBuilder& PropertyBuilder::between(double minimum, double maximum)
{
    m_property.maximum = maximum;
    return atLeast(minimum);
}

PropertyBuilder& PropertyBuilder::atLeast(double minimum)
{
    m_property.minimum = minimum;
    return *this;
}

PropertyBuilder& PropertyBuilder::metres()
{
    return unit("m").between(0, kLongestLength);
}

PropertyBuilder& PropertyBuilder::seconds()
{
    return unit("s").between(0, kLongestTime);
}

PropertyBuilder& PropertyBuilder::unit(std::string_view unit)
{
    m_property.unit = unit;
    return *this;
}

PropertyBuilder& PropertyBuilder::required()
{
    m_property.isRequired = true;
    return *this;
}

PropertyBuilder& PropertyBuilder::drawnAsRing()
{
    m_property.isRing = true;
    return *this;
}

PropertyBuilder& PropertyBuilder::inGroupsOf(std::size_t length)
{
    m_property.innerLength = length;
    return *this;
}

PropertyBuilder& PropertyBuilder::names(Names what)
{
    m_property.names = what;
    return *this;
}

PropertyBuilder& PropertyBuilder::refersTo(std::vector<Kind> kinds)
{
    m_property.kinds = std::move(kinds);
    return names(Names::Entity);
}

PropertyBuilder& PropertyBuilder::narrowedBy(const Property& (*narrowedIn)(const Json&))
{
    m_property.narrowedIn = narrowedIn;
    return *this;
}

PropertyBuilder& PropertyBuilder::localPoint()
{
    m_property.vectorRole = VectorRole::LocalPoint;
    return between(-kLongestLength, kLongestLength);
}

PropertyBuilder& PropertyBuilder::size()
{
    m_property.vectorRole = VectorRole::Size;
    return metres();
}

PropertyTable buildTable(const Record& defaults, std::initializer_list<PropertyBuilder> own, const PropertyTable* base)
{
    PropertyTable table = base ? *base : PropertyTable();
    table.defaults = &defaults;
    for (const PropertyBuilder& builder : own)
        table.properties.push_back(builder.built());
    return table;
}

} // namespace garrison
