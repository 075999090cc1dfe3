package faults;

/** The bytes that stand for a compiled template. */
interface Template {
    String render();
}
