#pragma once

#include <gumbo.h>

#include <memory_resource>
#include <span>
#include <string>

namespace basquin {

// A page as Gumbo parses it. The text must outlast it.
class GumboTree {
public:
    explicit GumboTree(const std::string& text)
    {
        // Gumbo frees its tree by recursion, which deep markup would overflow; an arena is dropped whole.
        GumboOptions options = kGumboDefaultOptions;
        options.max_errors = 0;
        options.userdata = &m_arena;
        options.allocator = [](void* pool, size_t size) {
            return static_cast<decltype(m_arena)*>(pool)->allocate(size + 1);
        };
        options.deallocator = [](void*, void*) {};
        m_root = gumbo_parse_with_options(&options, text.data(), text.size())->root;
    }

    const GumboNode* root() const { return m_root; }

private:
    std::pmr::monotonic_buffer_resource m_arena;
    const GumboNode* m_root = nullptr;
};

template <typename Item>
std::span<Item* const> itemsOf(const GumboVector& vector)
{
    return {reinterpret_cast<Item* const*>(vector.data), vector.length};
}

} // namespace basquin
