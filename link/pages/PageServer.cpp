#include "link/pages/PageServer.h"

#include <microhttpd.h>

#ifndef _WIN32
#include <netinet/in.h>
#endif

namespace garrison {

static const char* contentTypeOf(std::string_view name)
{
    static constexpr std::pair<std::string_view, const char*> kTypes[] = {{".html", "text/html; charset=utf-8"},
                                                                          {".js", "text/javascript"},
                                                                          {".css", "text/css"},
                                                                          {".svg", "image/svg+xml"},
                                                                          {".wasm", "application/wasm"}};
    for (const auto& [ending, type] : kTypes) {
        if (name.ends_with(ending))
            return type;
    }
    return "application/octet-stream";
}

struct PageServer::Answering {
    static MHD_Result answer(void* user, MHD_Connection* connection, const char* url, const char* method, const char*,
                             const char*, std::size_t*, void**)
    {
        auto& server = *static_cast<PageServer*>(user);
        const std::string path = url == server.m_root ? server.m_root + "index.html" : url;
        const std::lock_guard lock(server.m_mutex);
        const auto file = server.m_files.find(path);
        const bool isFound = file != server.m_files.end() && std::string_view(method) == MHD_HTTP_METHOD_GET;
        MHD_Response* response = MHD_create_response_from_buffer(
            isFound ? file->second.size() : 0, isFound ? file->second.data() : nullptr, MHD_RESPMEM_MUST_COPY);
        if (!response)
            return MHD_NO;
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, contentTypeOf(path));
        MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
        const MHD_Result queued = MHD_queue_response(connection, isFound ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND, response);
        MHD_destroy_response(response);
        return queued;
    }
};

Result<std::unique_ptr<PageServer>> PageServer::start(const std::string& secret)
{
    constexpr unsigned kMostConnections = 32;
    constexpr unsigned kIdleSeconds = 10;
    std::unique_ptr<PageServer> server(new PageServer);
    server->m_root = '/' + secret + '/';
    sockaddr_in loopback{};
    loopback.sin_family = AF_INET;
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    server->m_daemon = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD, 0, nullptr, nullptr, &Answering::answer,
                                        server.get(), MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_CONNECTION_LIMIT,
                                        kMostConnections, MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, MHD_OPTION_END);
    if (!server->m_daemon)
        return fail("cannot serve the game on 127.0.0.1");
    return server;
}

PageServer::~PageServer()
{
    if (m_daemon)
        MHD_stop_daemon(m_daemon);
}

std::string PageServer::url() const
{
    return fmt::format("http://127.0.0.1:{}{}", MHD_get_daemon_info(m_daemon, MHD_DAEMON_INFO_BIND_PORT)->port, m_root);
}

void PageServer::put(const std::string& name, std::string bytes)
{
    const std::lock_guard lock(m_mutex);
    m_files[m_root + name] = std::move(bytes);
}

void PageServer::remove(const std::string& name)
{
    const std::lock_guard lock(m_mutex);
    m_files.erase(m_root + name);
}

} // namespace garrison
