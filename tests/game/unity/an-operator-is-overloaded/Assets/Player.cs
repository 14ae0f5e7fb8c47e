using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

public struct P { public float v; public static P operator +(P a, P b) { return new P { v = a.v * b.v }; } }
public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = (new P { v = 2f } + new P { v = 5f }).v; }
        vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
