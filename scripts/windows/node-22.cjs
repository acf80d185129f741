// What Stillkept uses of Node 24, which crashes under Wine 8, and Node 22 lacks.
Promise.try = async (work, ...args) => work(...args);
RegExp.escape = (text) => text.replaceAll(/\W/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

// Node 22 copies a database to a path, and not to a URI. Loading the module must not warn in every process.
const emitWarning = Reflect.get(process, 'emitWarning');
process.emitWarning = () => {};
const sqlite = require('node:sqlite');
process.emitWarning = emitWarning;
const { backup } = sqlite;
sqlite.backup = (source, uri, options) => backup(source, require('node:url').fileURLToPath(uri), options);
