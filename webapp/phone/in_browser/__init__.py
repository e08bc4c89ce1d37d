"""The browser's versions of the four modules that use native libraries. The build puts each in its twin's place."""
