// Tests on an object's keys.
(function () {
  const { hasOwnProperty, propertyIsEnumerable } = Object.prototype;

  return {
    hasOwn: (object, key) => hasOwnProperty.call(object, key),
    isEnumerable: (object, key) => propertyIsEnumerable.call(object, key),
    isIndex: (key) => typeof key === 'string' && String(key >>> 0) === key,
  };
})
