// The shortest strong paths from the roots to some objects. The graph is kept outside the Java heap, and the JVM
// stands still while it is read.
#include "Agent.h"

#include <algorithm>
#include <chrono>
#include <unordered_map>
#include <utility>
#include <vector>

namespace basquin::agent {
namespace {

using Node = uint32_t; // an object's tag; 0 stands for the roots

constexpr Node maxNodes = 6'000'000;
constexpr size_t maxEdges = 16'000'000;
constexpr size_t maxPathNodes = 100'000;
constexpr auto maxWalk = std::chrono::seconds(12);
constexpr Node unreached = ~Node{0};
constexpr jint staticModifier = 8;

struct Graph {
    enum class Role : uint8_t { Plain, Reference, Ours };

    std::vector<Role> roles{Role::Plain}; // of the classes, which are the first nodes
    std::vector<Node> classOf{0};
    std::vector<std::pair<Node, Node>> edges;
    std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::now() + maxWalk;
    Node targetArray = 0;
    bool cutShort = false;

    Node add(Node type)
    {
        classOf.push_back(type);
        return static_cast<Node>(classOf.size() - 1);
    }
    bool isClass(Node node) const { return node < roles.size(); }
    Role roleOf(jlong type) const { return isClass(static_cast<Node>(type)) ? roles[static_cast<Node>(type)] : Role(); }
};

void tagClasses(JNIEnv* jni, jvmtiEnv* tagger, Graph& graph)
{
    jclass reference = jni->FindClass("java/lang/ref/Reference");
    jint count = 0;
    jclass* classes = nullptr;
    jvmti->GetLoadedClasses(&count, &classes);
    jni->EnsureLocalCapacity(count + 64);
    for (jint i = 0; i < count; ++i) {
        char* signature = nullptr;
        jvmti->GetClassSignature(classes[i], &signature, nullptr);
        graph.roles.push_back(take(signature).starts_with("Lcom/basquin/")       ? Graph::Role::Ours
                                  : jni->IsAssignableFrom(classes[i], reference) ? Graph::Role::Reference
                                                                                 : Graph::Role::Plain);
        tagger->SetTag(classes[i], graph.add(0));
        jni->DeleteLocalRef(classes[i]);
    }
    jvmti->Deallocate(reinterpret_cast<unsigned char*>(classes));
}

jint JNICALL onReference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong type,
                         jlong referrerType, jlong, jlong* tag, jlong* referrerTag, jint, void* data)
{
    Graph& graph = *static_cast<Graph*>(data);
    const auto from = static_cast<Node>(referrerTag ? *referrerTag : 0);
    // A Reference's first field is its referent, which it does not keep alive.
    const bool weak = kind == JVMTI_HEAP_REFERENCE_FIELD && info->field.index == 0
        && graph.roleOf(referrerType) == Graph::Role::Reference;
    if (weak || *tag == graph.targetArray || graph.roleOf(type) == Graph::Role::Ours
        || graph.roleOf(from) == Graph::Role::Ours)
        return 0;
    // The compiler has a request's thread make a class's string constants, which do not grow beyond the code.
    if (kind == JVMTI_HEAP_REFERENCE_CLASS || kind == JVMTI_HEAP_REFERENCE_CONSTANT_POOL)
        return JVMTI_VISIT_OBJECTS;
    if (graph.classOf.size() >= maxNodes || graph.edges.size() >= maxEdges
        || (graph.edges.size() % 4096 == 0 && std::chrono::steady_clock::now() > graph.deadline)) {
        graph.cutShort = true;
        return JVMTI_VISIT_ABORT;
    }
    if (*tag == 0)
        *tag = graph.add(static_cast<Node>(type));
    if (!graph.isClass(static_cast<Node>(*tag)))
        graph.edges.emplace_back(graph.isClass(from) && kind != JVMTI_HEAP_REFERENCE_STATIC_FIELD ? 0 : from,
                                 static_cast<Node>(*tag));
    return JVMTI_VISIT_OBJECTS;
}

// Static fields come first, since a thread's stack only says what was in use at the time.
std::vector<Node> parentsIn(Graph& graph)
{
    std::vector<uint32_t> starts(graph.classOf.size() + 1);
    for (const auto& [from, to] : graph.edges)
        ++starts[from];
    for (size_t i = 1; i < starts.size(); ++i)
        starts[i] += starts[i - 1];
    std::vector<Node> children(graph.edges.size());
    for (const auto& [from, to] : graph.edges)
        children[--starts[from]] = to;
    graph.edges = {};

    std::vector<Node> parents(graph.classOf.size(), unreached);
    std::vector<Node> queue;
    for (Node type = 1; graph.isClass(type); ++type) {
        parents[type] = 0;
        queue.push_back(type);
    }
    for (const bool fromRoots : {false, true}) {
        if (fromRoots)
            queue = {0};
        for (size_t next = 0; next < queue.size(); ++next) {
            const Node node = queue[next];
            for (uint32_t edge = starts[node]; edge < starts[node + 1]; ++edge) {
                if (parents[children[edge]] == unreached) {
                    parents[children[edge]] = node;
                    queue.push_back(children[edge]);
                }
            }
        }
    }
    return parents;
}

// The part of the tree that leads to the targets, which are its first nodes.
struct Forest {
    std::vector<Node> nodes;
    std::vector<jint> parents; // -1 for a root, -2 if nothing strong leads to it
    std::unordered_map<Node, jint> places;

    jint placeOf(Node node)
    {
        const auto [place, isNew] = places.try_emplace(node, static_cast<jint>(nodes.size()));
        if (isNew)
            nodes.push_back(node);
        return place->second;
    }
};

Forest forestOf(const std::vector<Node>& targets, const Graph& graph, std::vector<Node> parents)
{
    Forest forest;
    forest.nodes = targets;
    for (size_t i = 0; i < targets.size(); ++i)
        forest.places.try_emplace(targets[i], static_cast<jint>(i));
    for (size_t i = 0; i < forest.nodes.size(); ++i) {
        // The links of a chain all hang from what holds the chain.
        const Node node = forest.nodes[i];
        Node parent = parents[node];
        while (parent != unreached && !graph.isClass(parent) && graph.classOf[parent] == graph.classOf[node])
            parent = parents[parent];
        for (Node link = node; parents[link] != parent;)
            link = std::exchange(parents[link], parent);
        forest.parents.push_back(parent == unreached                                      ? -2
                                     : parent == 0 || forest.nodes.size() >= maxPathNodes ? -1
                                                                                          : forest.placeOf(parent));
    }
    return forest;
}

void fetchObjects(JNIEnv* jni, jvmtiEnv* tagger, Forest& forest, jobjectArray objects)
{
    // The JVM compares every tag that it has with every one that is asked for, so the others go first.
    jvmtiHeapCallbacks callbacks{};
    callbacks.heap_iteration_callback = [](jlong, jlong, jlong* tag, jint, void* data) {
        *tag = static_cast<Forest*>(data)->places.contains(static_cast<Node>(*tag)) ? *tag : 0;
        return 0;
    };
    tagger->IterateThroughHeap(JVMTI_HEAP_FILTER_UNTAGGED, nullptr, &callbacks, &forest);
    const std::vector<jlong> tags(forest.nodes.begin(), forest.nodes.end());
    jint count = 0;
    jobject* found = nullptr;
    jlong* foundTags = nullptr;
    tagger->GetObjectsWithTags(static_cast<jint>(tags.size()), tags.data(), &count, &found, &foundTags);
    jni->EnsureLocalCapacity(count + 64);
    for (jint i = 0; i < count; ++i) {
        jni->SetObjectArrayElement(objects, forest.places.at(static_cast<Node>(foundTags[i])), found[i]);
        jni->DeleteLocalRef(found[i]);
    }
    tagger->Deallocate(reinterpret_cast<unsigned char*>(found));
    tagger->Deallocate(reinterpret_cast<unsigned char*>(foundTags));
}

std::string fieldAmong(JNIEnv* jni, jclass type, jobject owner, jobject held)
{
    jint count = 0;
    jfieldID* fields = nullptr;
    jvmti->GetClassFields(type, &count, &fields);
    jclass heldType = jni->GetObjectClass(held);
    std::string exact;
    std::string alike; // the first link of a chain is all that its owner points to
    for (jint i = 0; i < count && exact.empty(); ++i) {
        char* name = nullptr;
        char* signature = nullptr;
        jint modifiers = 0;
        jvmti->GetFieldName(type, fields[i], &name, &signature, nullptr);
        jvmti->GetFieldModifiers(type, fields[i], &modifiers);
        const std::string text = take(name);
        if (take(signature).size() < 2 || ((modifiers & staticModifier) != 0) == (owner != nullptr))
            continue;
        jobject value = owner ? jni->GetObjectField(owner, fields[i]) : jni->GetStaticObjectField(type, fields[i]);
        if (jni->IsSameObject(value, held))
            exact = text;
        else if (alike.empty() && value && jni->IsInstanceOf(value, heldType))
            alike = text;
        jni->DeleteLocalRef(value);
    }
    jni->DeleteLocalRef(heldType);
    jvmti->Deallocate(reinterpret_cast<unsigned char*>(fields));
    return exact.empty() ? alike : exact;
}

} // namespace
} // namespace basquin::agent

using namespace basquin::agent;

extern "C" {

// Returns the objects of the paths, the targets first, and then the place of each one's parent. Null if the heap is
// too large to read.
JNIEXPORT jobjectArray JNICALL Java_com_basquin_boundary_NativeAgent_pathsTo(JNIEnv* jni, jclass, jobjectArray array)
{
    jvmtiEnv* tagger = newTagger(jni);
    if (!tagger)
        return nullptr;
    Graph graph;
    tagClasses(jni, tagger, graph);
    tagger->SetTag(array, graph.targetArray = graph.add(0));
    std::vector<Node> targets;
    for (jsize i = 0; i < jni->GetArrayLength(array); ++i) {
        jobject target = jni->GetObjectArrayElement(array, i);
        jclass type = jni->GetObjectClass(target);
        jlong tag = 0;
        jlong typeTag = 0;
        tagger->GetTag(target, &tag);
        tagger->GetTag(type, &typeTag);
        targets.push_back(tag != 0 ? static_cast<Node>(tag) : graph.add(static_cast<Node>(typeTag)));
        tagger->SetTag(target, targets.back());
        jni->DeleteLocalRef(type);
        jni->DeleteLocalRef(target);
    }
    jvmtiHeapCallbacks callbacks{};
    callbacks.heap_reference_callback = onReference;
    jobjectArray result = nullptr;
    if (tagger->FollowReferences(0, nullptr, nullptr, &callbacks, &graph) == JVMTI_ERROR_NONE && !graph.cutShort) {
        Forest forest = forestOf(targets, graph, parentsIn(graph));
        const auto size = static_cast<jsize>(forest.nodes.size());
        jclass objectClass = jni->FindClass("java/lang/Object");
        jintArray parents = jni->NewIntArray(size);
        result = parents ? jni->NewObjectArray(size + 1, objectClass, nullptr) : nullptr;
        if (result) {
            fetchObjects(jni, tagger, forest, result);
            jni->SetIntArrayRegion(parents, 0, size, forest.parents.data());
            jni->SetObjectArrayElement(result, size, parents);
        }
    }
    tagger->DisposeEnvironment();
    return result;
}

// Reflection would load the classes of all fields, and may not read the JDK's.
JNIEXPORT jstring JNICALL Java_com_basquin_boundary_NativeAgent_fieldHolding(JNIEnv* jni, jclass, jclass type,
                                                                             jobject owner, jobject held)
{
    return jni->NewStringUTF(fieldAmong(jni, type, owner, held).c_str());
}
}
