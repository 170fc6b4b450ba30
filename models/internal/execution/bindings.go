package execution

import "evbench/models/internal/engine"

// A Binding is a function of the host object, which the model's JavaScript calls. It is made from a
// typed Go method by FuncN, or by ProcN if the method returns nothing, where N counts the arguments.
type Binding[State any] func(State, *engine.VM, engine.Args) engine.Value

// A Param is a type that a bound method can take. JavaScript's undefined becomes its zero value.
type Param interface {
	string | int | float64 | bool | []byte | engine.Value
}

// A Result is a type that a bound method can return.
type Result interface{ Param | []string }

func param[T Param](vm *engine.VM, value engine.Value) (converted T) {
	if target, isValue := any(&converted).(*engine.Value); isValue {
		*target = value
	}
	if value.IsUndefined() {
		return converted
	}
	switch target := any(&converted).(type) {
	case *string:
		*target = vm.Text(value)
	case *int:
		*target = value.Int()
	case *float64:
		*target = value.Float()
	case *bool:
		*target = value.True()
	case *[]byte:
		*target = vm.Bytes(value)
	}
	return converted
}

func result[T Result](vm *engine.VM, returned T) engine.Value {
	switch value := any(returned).(type) {
	case string:
		return vm.String(value)
	case int:
		return engine.Number(value)
	case float64:
		return engine.Number(value)
	case bool:
		return engine.Boolean(value)
	case []byte:
		return vm.ArrayBuffer(value)
	case []string:
		items := make([]engine.Value, len(value))
		for i, text := range value {
			items[i] = vm.String(text)
		}
		return vm.Array(items...)
	}
	return any(returned).(engine.Value)
}

func Func0[S any, R Result](method func(S) R) Binding[S] {
	return func(s S, vm *engine.VM, _ engine.Args) engine.Value {
		return result(vm, method(s))
	}
}

func Proc0[S any](method func(S)) Binding[S] {
	return func(s S, _ *engine.VM, _ engine.Args) engine.Value {
		method(s)
		return engine.Undefined
	}
}

func Func1[S any, A Param, R Result](method func(S, A) R) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		return result(vm, method(s, param[A](vm, args.At(0))))
	}
}

func Proc1[S any, A Param](method func(S, A)) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		method(s, param[A](vm, args.At(0)))
		return engine.Undefined
	}
}

func Func2[S any, A, B Param, R Result](method func(S, A, B) R) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		return result(vm, method(s, param[A](vm, args.At(0)), param[B](vm, args.At(1))))
	}
}

func Proc2[S any, A, B Param](method func(S, A, B)) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		method(s, param[A](vm, args.At(0)), param[B](vm, args.At(1)))
		return engine.Undefined
	}
}

func Func3[S any, A, B, C Param, R Result](method func(S, A, B, C) R) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		return result(vm, method(s, param[A](vm, args.At(0)), param[B](vm, args.At(1)), param[C](vm, args.At(2))))
	}
}

func Proc3[S any, A, B, C Param](method func(S, A, B, C)) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		method(s, param[A](vm, args.At(0)), param[B](vm, args.At(1)), param[C](vm, args.At(2)))
		return engine.Undefined
	}
}

func Func4[S any, A, B, C, D Param, R Result](method func(S, A, B, C, D) R) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		return result(vm, method(s, param[A](vm, args.At(0)), param[B](vm, args.At(1)), param[C](vm, args.At(2)), param[D](vm, args.At(3))))
	}
}

func Func5[S any, A, B, C, D, E Param, R Result](method func(S, A, B, C, D, E) R) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		return result(vm, method(s, param[A](vm, args.At(0)), param[B](vm, args.At(1)), param[C](vm, args.At(2)), param[D](vm, args.At(3)), param[E](vm, args.At(4))))
	}
}

func Proc5[S any, A, B, C, D, E Param](method func(S, A, B, C, D, E)) Binding[S] {
	return func(s S, vm *engine.VM, args engine.Args) engine.Value {
		method(s, param[A](vm, args.At(0)), param[B](vm, args.At(1)), param[C](vm, args.At(2)), param[D](vm, args.At(3)), param[E](vm, args.At(4)))
		return engine.Undefined
	}
}

// Bind defines methods of whatever state is current when they are called.
func Bind[State any](r *Realm, current func() State, bindings map[string]Binding[State]) {
	for name, binding := range bindings {
		r.Define(name, func(args engine.Args) engine.Value { return binding(current(), r.VM, args) })
	}
}
