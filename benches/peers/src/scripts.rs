//! The skirmish in script languages, called once for each soldier as a game would.

use crate::skirmish::{Contender, one_by_one};

#[cfg(any(feature = "luajit", feature = "luau"))]
pub fn lua(soldiers: usize) -> Option<(&'static str, Contender)> {
    // mlua holds fewer than 8,000 references into one LuaJIT state.
    let states = [(); 2].map(|()| lua_state());
    let halves = states.iter().flat_map(|lua| {
        let make: mlua::Function = lua.load(include_str!("../twins/skirmish.lua")).eval().unwrap();
        (0..soldiers / 2).map(move |_| make.call::<mlua::Function>(()).unwrap())
    });
    let decide = one_by_one(halves.collect(), move |soldier, [a, b, c, d, e, f]| {
        let _keeps_them_open = &states;
        soldier.call((a, b, c, d, e, f)).unwrap()
    });
    Some((if cfg!(feature = "luau") { "Luau, native code" } else { "LuaJIT" }, decide))
}

#[cfg(any(feature = "luajit", feature = "luau"))]
fn lua_state() -> mlua::Lua {
    let lua = mlua::Lua::new();
    #[cfg(feature = "luau")]
    {
        lua.set_compiler(mlua::Compiler::new().set_optimization_level(2));
        // This lets Luau call the built-in functions directly.
        lua.globals().set_safeenv(true);
    }
    lua
}

#[cfg(not(any(feature = "luajit", feature = "luau")))]
pub fn lua(_: usize) -> Option<(&'static str, Contender)> {
    None
}

pub fn rhai(soldiers: usize) -> Contender {
    let (engine, mut scope) = (rhai::Engine::new(), rhai::Scope::new());
    let script = engine.compile(include_str!("../twins/skirmish.rhai")).unwrap();
    let soldier: rhai::Dynamic = engine.call_fn(&mut scope, &script, "soldier", ()).unwrap();
    one_by_one(vec![soldier; soldiers], move |soldier, [a, b, c, d, e, f]| {
        let options = rhai::CallFnOptions::new().eval_ast(false).bind_this_ptr(soldier);
        engine.call_fn_with_options::<i64>(options, &mut scope, &script, "decide", (a, b, c, d, e, f)).unwrap() as usize
    })
}
