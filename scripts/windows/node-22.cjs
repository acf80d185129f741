// What Stillkept uses of Node 24, which crashes under Wine 8, and Node 22 lacks.
Promise.try = async (work, ...args) => work(...args);
RegExp.escape = (text) => text.replaceAll(/\W/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
